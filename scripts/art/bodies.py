"""The flag, the plate's pattern, the gantry and the stairs of the examples that have bodies."""

from math import atan2, cos, hypot, sin, tau

from kit import Color, PaintedModel, Vector, grey, image, mix, noise, smooth


def flag(u: float, v: float) -> Color:
    """A sun that rises out of waves."""
    x, y = (u - 0.36) * 1.6, 0.56 - v
    sun = smooth(0.205, 0.2, hypot(x, y))
    rays = smooth(-0.08, 0.08, sin(12 * atan2(y, x))) * smooth(0.24, 0.245, hypot(x, y))
    color = mix(mix((0.72, 0.1, 0.12), (0.86, 0.24, 0.1), rays), (1, 0.8, 0.22), sun)
    for band, paint in enumerate([(0.97, 0.95, 0.9), (0.1, 0.3, 0.6), (0.97, 0.95, 0.9), (0.06, 0.15, 0.4)]):
        edge = (0.6, 0.645, 0.76, 0.805)[band] + 0.022 * sin(tau * 4 * u)
        color = mix(color, paint, smooth(edge - 0.003, edge + 0.003, v))
    return (*mix(color, (0.92, 0.9, 0.84), smooth(0.032, 0.029, u)), 1)


def tile(u: float, v: float) -> Color:
    """Blue flowers on white glaze, within a border."""
    x, y = 2 * u - 1, 2 * v - 1
    far, angle, side = hypot(x, y), atan2(y, x), max(abs(x), abs(y))
    petals = max(
        smooth(0.012, 0.004, abs(far - size * (0.7 + 0.3 * abs(cos(count * angle / 2)))) - width)
        for size, count, width in ((0.2, 8, 0.02), (0.44, 8, 0.035), (0.7, 16, 0.012))
    )
    corner = smooth(0.012, 0.004, abs(hypot(abs(x) - 0.84, abs(y) - 0.84) - 0.2) - 0.03) * (side < 0.85)
    border = smooth(0.012, 0.004, abs(side - 0.9) - 0.045)
    ink = max(petals, corner, border, smooth(0.07, 0.06, far)) * (0.8 + 0.2 * noise(u, v, 12, 12, 2))
    return (*mix((0.96, 0.96, 0.93), (0.08, 0.2, 0.6), ink), 1)


def brick(u: float, v: float) -> Color:
    edge = smooth(0.0, 0.12, min(u, v, 1 - u, 1 - v))
    return grey((0.72 + 0.28 * noise(u, v, 6, 6, 3)) * (0.8 + 0.2 * edge))


def flagpole() -> bytes:
    model = PaintedModel()
    model.lathe((0, 0, 0), [(0.5, 0), (0.5, 0.12), (0.3, 0.14), (0.3, 0.28), (0.08, 0.32)], 8, (0.55, 0.53, 0.5))
    model.lathe((0, 0.3, 0), [(0.05, 0), (0.035, 3.9)], 12, (0.85, 0.85, 0.86))
    model.lathe((0, 4.2, 0), [(0.075 * sin(tau * i / 16) + 0.002, 0.075 - 0.075 * cos(tau * i / 16)) for i in range(9)], 12, (1, 0.75, 0.25))
    return model.ply()


def gantry() -> bytes:
    """The wrecking ball hangs from the middle of its beam, which is 4 m up."""
    model, yellow = PaintedModel(), (0.9, 0.62, 0.1)
    model.box((0, 4, 0), (5.4, 0.16, 0.16), yellow)
    for x in (-2.6, 2.6):
        for z in (-1.1, 1.1):
            model.tube([(x, 0, z), (x, 4.05, 0)], [0.06, 0.06], 4, yellow)
            model.box((x, 0, z), (0.3, 0.06, 0.3), (0.25, 0.25, 0.27))
        model.tube([(x, 1.6, -0.66), (x, 1.6, 0.66)], [0.04, 0.04], 4, yellow)
    return model.ply()


def stairs() -> bytes:
    """Ten steps go down towards +X from a landing that is 2 m up."""
    model = PaintedModel()
    for step in range(10):
        width = 1.2 if step == 0 else 0.3
        paint: Vector = (0.62, 0.58, 0.52) if step % 2 == 0 else (0.57, 0.53, 0.48)
        model.box((0.3 * step - width / 2, 0, 0), (width, 2 - 0.2 * step, 2.8), paint)
    return model.ply()


def files() -> dict[str, bytes]:
    """The content of each file, by its relative path."""
    return {
        "art/brick.png": image(64, 64, brick, 63),
        "art/flag.png": image(400, 250, flag, 63),
        "art/flagpole.ply": flagpole(),
        "art/gantry.ply": gantry(),
        "art/stairs.ply": stairs(),
        "art/tile.png": image(320, 320, tile, 31),
    }
