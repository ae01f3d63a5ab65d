"""The bird, the buoy, the mine and its sounds, and the paint on the hills that the flock flies over."""

import io
import struct
import wave
from collections.abc import Callable
from math import cos, exp, hypot, sin, tanh, tau

from kit import Color, PaintedModel, Vector, chance, image, level_loop, mix, noise, smooth

SAMPLE_RATE = 22050


def bird() -> bytes:
    """It is a unit across the wings, and flies along +Z."""
    model = PaintedModel()
    body = [(0.0, 0.0, z) for z in (-0.2, -0.1, 0.02, 0.12, 0.18, 0.22, 0.28)]
    model.tube(body, [0.015, 0.04, 0.058, 0.042, 0.038, 0.025, 0.002], 5, (0.8, 0.8, 0.8))
    model.face([(0.02, 0, -0.16), (0.09, 0, -0.38), (0, 0, -0.34), (-0.09, 0, -0.38), (-0.02, 0, -0.16)], (0.6, 0.6, 0.6))
    # How far out, and the wing's front and back edges there.
    ribs = [(0.03, 0.11, -0.09), (0.2, 0.16, -0.07), (0.36, 0.1, -0.08), (0.5, -0.08, -0.11)]
    for side in (-1, 1):
        rows = [[(side * out, 0.02, z) for z in (front, back)[::side]] for out, front, back in ribs]
        model.sheet(rows, lambda place: mix((1, 1, 1), (0.45, 0.45, 0.45), smooth(0.2, 0.5, abs(place[0]))))
    return model.ply()


def buoy() -> bytes:
    model = PaintedModel()
    red, white = (0.85, 0.12, 0.06), (0.95, 0.95, 0.92)
    model.lathe((0, 0, 0), [(0, -0.35), (0.36, -0.25), (0.5, 0), (0.46, 0.18), (0.2, 0.28)], 14, red)
    model.lathe((0, 0, 0), [(0.201, 0.28), (0.14, 0.75)], 14, white)
    model.lathe((0, 0, 0), [(0.141, 0.75), (0.09, 1.1), (0.17, 1.12), (0, 1.42)], 14, red)
    return model.ply()


def mine() -> bytes:
    """A drab drum with a pressure plate and six lugs. Its lamp is drawn apart."""
    model = PaintedModel()
    drab, steel = (0.3, 0.34, 0.2), (0.42, 0.43, 0.45)
    model.lathe((0, 0, 0), [(0.5, 0), (0.5, 0.1)], 28, (0.22, 0.25, 0.15))
    model.lathe((0, 0, 0), [(0.501, 0.1), (0.495, 0.135)], 28, (0.85, 0.65, 0.1))
    model.lathe((0, 0, 0), [(0.496, 0.135), (0.47, 0.19), (0.42, 0.22), (0.24, 0.245)], 28, drab)
    model.lathe((0, 0, 0), [(0.241, 0.24), (0.235, 0.29), (0.2, 0.305), (0, 0.31)], 28, steel)
    for place in level_loop((0, 0.2, 0), 0.37, 6):
        model.lathe(place, [(0.035, 0), (0.035, 0.05), (0, 0.055)], 6, steel)
    return model.ply()


def farmland(u: float, v: float) -> Color:
    """A patchwork of fields with hedges, and a track that winds through them."""
    x = 9 * (0.93 * u + 0.36 * v) + 0.9 * noise(u, v, 3, 3)
    y = 7 * (0.93 * v - 0.36 * u) + 0.9 * noise(v, u, 3, 3) + 5
    x += 0.6 * chance(int(y), 7)
    crops: list[Vector] = [(0.78, 0.68, 0.3), (0.45, 0.6, 0.22), (0.55, 0.66, 0.26), (0.33, 0.5, 0.2), (0.53, 0.42, 0.27), (0.4, 0.56, 0.24)]
    color = crops[int(chance(int(x), int(y)) * len(crops))]
    border = min(x % 1 / 9, (1 - x % 1) / 9, y % 1 / 7, (1 - y % 1) / 7)
    color = mix(color, (0.17, 0.28, 0.13), smooth(0.006, 0.002, border))
    track = smooth(0.009, 0.004, abs(u - 0.56 - 0.1 * sin(7 * v) - 0.03 * sin(19 * v)))
    return (*mix(color, (0.78, 0.71, 0.56), track), max(smooth(0.62, 0.5, hypot(u - 0.5, v - 0.6)) * 0.9, track))


def sound(seconds: float, level: Callable[[int, float], float]) -> bytes:
    """A WAV file of `level`, which gets each sample's number and time. It fades out, so that it ends without a click."""
    count = int(seconds * SAMPLE_RATE)
    levels = [level(n, n / SAMPLE_RATE) * min(1, n / 40, (count - n) / (0.15 * count)) for n in range(count)]
    gain = 30000 / max(map(abs, levels))
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, SAMPLE_RATE, count, "NONE", ""))
        writer.writeframes(struct.pack(f"<{count}h", *(round(value * gain) for value in levels)))
    return file.getvalue()


def dulled_noise(seed: int) -> Callable[[int, float], float]:
    """Gives white noise through two low-pass filters, for each sample's number in turn and a cutoff in hertz."""
    stages = [0.0, 0.0]

    def next_sample(n: int, cutoff: float) -> float:
        share = 1 - exp(-tau * cutoff / SAMPLE_RATE)
        stages[0] += share * (2 * chance(n, seed) - 1 - stages[0])
        stages[1] += share * (stages[0] - stages[1])
        return float(stages[1] / share**0.5)

    return next_sample


def blast() -> bytes:
    """A crack that dulls into a rumble, over a thump that falls in pitch."""
    roar = dulled_noise(1)
    return sound(2.2, lambda n, t: tanh(5 * roar(n, 110 + 5000 * exp(-9 * t)) * exp(-2.4 * t) + 1.4 * sin(tau * (38 * t + 5 - 5 * exp(-14 * t))) * exp(-5 * t)))


def crackle() -> bytes:
    """Pops at random, over a low hiss."""
    hiss = dulled_noise(2)

    def level(n: int, t: float) -> float:
        pop, into = divmod(n, 300)
        strength = max(chance(pop, 3) - 0.8, 0) * 5
        return (strength * exp(-into / 35) * (2 * chance(n, 4) - 1) + 0.1 * hiss(n, 700)) * (1 - cos(min(t / 0.2, 1) * tau / 2))

    return sound(1.4, level)


def files() -> dict[str, bytes]:
    """The content of each file, by its relative path."""
    return {
        "art/beep.wav": sound(0.09, lambda _, t: sin(tau * 1760 * t) + 0.25 * sin(tau * 5280 * t)),
        "art/bird.ply": bird(),
        "art/blast.wav": blast(),
        "art/buoy.ply": buoy(),
        "art/crackle.wav": crackle(),
        "art/farmland.png": image(257, 257, farmland, 63),
        "art/mine.ply": mine(),
    }
