#!/usr/bin/env python3
"""Draws the figures that `rparticle-bench --figures` wrote as a bar chart in SVG."""

import argparse
import math
from dataclasses import dataclass
from html import escape
from pathlib import Path

# Mid tones, which stand out from both a white and a dark page.
TEXT = "#7a828c"
PEER = "#8b949e"
COLOURS = {"interpolating": "#79aef7", "vector": "#2f81f7", "native": "#1f9e89", "hand": "#d98324"}

LABEL_WIDTH = 250
PANEL_WIDTH = 280
PANEL_GAP = 30
ROW_HEIGHT = 21
BAR_HEIGHT = 14
MARGIN = 12


@dataclass(frozen=True)
class Figure:
    workload: str
    size: str
    engine_id: str
    engine: str
    nanoseconds: float


@dataclass(frozen=True)
class Scale:
    """Logarithmic, between two powers of ten."""

    lowest: int
    highest: int

    def place(self, value: float) -> float:
        return (math.log10(value) - self.lowest) / (self.highest - self.lowest) * PANEL_WIDTH


def read_figures(path: Path) -> list[Figure]:
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    return [Figure(workload, size, engine_id, engine, float(time)) for workload, size, engine_id, engine, time in rows]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def draw_panel(figures: list[Figure], engines: list[str], scale: Scale, left: float, top: float) -> list[str]:
    bottom = top + ROW_HEIGHT * len(engines)
    title = f"{figures[0].workload.capitalize()}, {figures[0].size} particles"
    parts = [text(left, top - 8, title, 'font-weight="bold" font-size="14"')]
    for power in range(scale.lowest, scale.highest + 1):
        x = left + scale.place(10.0**power)
        parts.append(f'<path d="M{x:.1f} {top}V{bottom + 3}" stroke="{TEXT}" stroke-opacity="0.25"/>')
        parts.append(text(x, bottom + 17, f"{10.0**power:g}", 'text-anchor="middle" font-size="11"'))
    for figure in figures:
        y = top + ROW_HEIGHT * engines.index(figure.engine) + (ROW_HEIGHT - BAR_HEIGHT) / 2
        width = scale.place(figure.nanoseconds)
        colour = COLOURS.get(figure.engine_id, PEER)
        parts.append(f'<rect x="{left}" y="{y}" width="{width:.1f}" height="{BAR_HEIGHT}" rx="2" fill="{colour}"/>')
        decimals = 0 if figure.nanoseconds >= 10 else 2
        parts.append(text(left + width + 5, y + 11.5, f"{figure.nanoseconds:.{decimals}f}"))
    return parts


def draw(figures: list[Figure]) -> str:
    workloads = list(dict.fromkeys(figure.workload for figure in figures))
    sizes = list(dict.fromkeys(figure.size for figure in figures))
    ids = list(dict.fromkeys(figure.engine_id for figure in figures))
    engines = list(dict.fromkeys(figure.engine for figure in sorted(figures, key=lambda f: ids.index(f.engine_id))))
    times = [figure.nanoseconds for figure in figures]
    # The shortest bar must still show, and the longest must leave room for its number.
    scale = Scale(math.floor(math.log10(min(times) / 1.2)), math.ceil(math.log10(max(times))))

    band_height = ROW_HEIGHT * len(engines) + 62
    width = LABEL_WIDTH + (PANEL_WIDTH + PANEL_GAP) * len(sizes) + MARGIN
    height = band_height * len(workloads) + 2 * MARGIN
    parts: list[str] = []
    for band, workload in enumerate(workloads):
        top = MARGIN + 22 + band * band_height
        for row, engine in enumerate(engines):
            label = engine.replace("AVX3", "AVX-512")
            parts.append(text(LABEL_WIDTH - 10, top + ROW_HEIGHT * row + 15, label, 'text-anchor="end"'))
        for column, size in enumerate(sizes):
            if shown := [figure for figure in figures if (figure.workload, figure.size) == (workload, size)]:
                parts += draw_panel(shown, engines, scale, LABEL_WIDTH + column * (PANEL_WIDTH + PANEL_GAP), top)
    caption = "Nanoseconds a particle-step on one thread, on a logarithmic scale. Shorter is faster."
    parts.append(text(width / 2, height - MARGIN + 2, caption, 'text-anchor="middle"'))
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="12.5" fill="{TEXT}">'
    )
    return "\n".join([start, f"<title>{caption}</title>", *parts, "</svg>", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path)
    parser.add_argument("picture", type=Path)
    arguments = parser.parse_args()
    figures = read_figures(arguments.figures)
    if not figures:
        parser.error(f"{arguments.figures} has no figures: run the fountain or the storm")
    arguments.picture.write_text(draw(figures), encoding="utf-8")


if __name__ == "__main__":
    main()
