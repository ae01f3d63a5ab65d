#!/usr/bin/env python3
"""Times `rparticle compile` on ever more effects, from nothing and again unchanged. The argument is the program."""

import json
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

COUNTS = (100, 300, 1000)
TEXTURES = [Path(__file__).parent.parent / "examples/textures" / name for name in ("glow.png", "spark.png")]


@dataclass
class Run:
    processor_seconds: float
    wall_seconds: float


def make_effect(index: int) -> dict[str, object]:
    """One system whose nodes and numbers are drawn at random. The numbers are folded into its shaders."""
    draw = random.Random(index)
    fields = [
        {"type": "gravity", "acceleration": [0, -draw.uniform(1, 10), 0]},
        {"type": "drag", "strength": draw.uniform(0.1, 2)},
        {"type": "radial", "strength": draw.uniform(-3, 3)},
        {"type": "vortex", "strength": draw.uniform(1, 5)},
    ]
    chosen = {str(field["type"]): field for field in draw.sample(fields, draw.randint(1, 2))}
    emitter = {
        "type": draw.choice(["directional", "omni", "sphere", "box", "cone"]),
        "rate": draw.uniform(10, 500),
        "speed": draw.uniform(0.5, 8),
    }
    system = {
        "emitters": ["source"],
        "fields": list(chosen),
        "lifetime": draw.uniform(0.5, 3),
        "size": draw.uniform(0.02, 0.3),
        "color": [draw.random(), draw.random(), draw.random(), 1],
        "render": {
            "type": draw.choice(["billboard", "streak"]),
            "blend": draw.choice(["alpha", "additive"]),
            "texture": "../" + draw.choice(TEXTURES).name,
        },
    }
    return {"rparticle": 1, "emitters": {"source": emitter}, "fields": chosen, "systems": {"main": system}}


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compile_all(program: str, folder: Path, count: int, status: str) -> Run:
    before = Run(processor_seconds(), time.monotonic())
    command = [program, "compile", str(folder / "effects"), "-o", str(folder / "assets"), "-j", "1", "--json"]
    report = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    spent = Run(processor_seconds() - before.processor_seconds, time.monotonic() - before.wall_seconds)
    if [effect["status"] for effect in json.loads(report)["effects"]] != [status] * count:
        sys.exit(f"Not all of {count} effects were {status}.")
    return spent


def measure(program: str, folder: Path, count: int) -> tuple[Run, Run]:
    for index in range(count):
        path = folder / f"effects/{index // 100}/{index}.rparticle"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(make_effect(index)))
    for texture in TEXTURES:
        shutil.copy(texture, folder / "effects")
    first = compile_all(program, folder, count, "compiled")
    if len({hash(asset.read_bytes()) for asset in folder.rglob("*.rpfx")}) != count:
        sys.exit("Some assets are the same.")
    return first, compile_all(program, folder, count, "up_to_date")


def main() -> None:
    print("| Effects | Build, s | ms an effect | Unchanged rerun, s | Share of the build | On the clock, s |")
    print("| --- | --- | --- | --- | --- | --- |")
    for count in COUNTS:
        with tempfile.TemporaryDirectory() as folder:
            first, again = measure(sys.argv[1], Path(folder), count)
        built, rerun = first.processor_seconds, again.processor_seconds
        print(
            f"| {count:,} | {built:.1f} | {1000 * built / count:.0f} | {rerun:.2f} | {rerun / built:.2%} "
            f"| {first.wall_seconds:.1f} and {again.wall_seconds:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
