"""Pictures of the real terminal: python -m tests.screenshots FILE makes the README's."""

import os
import sys
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.terminals import Terminal

WIDTH, HEIGHT = 9.6, 20  # of a cell


def as_svg(screen, paper="14181c", ink="e9ecef"):
    def colour(name, default):
        return "#" + (default if name == "default" else name)

    width, height = screen.columns * WIDTH + 24, screen.lines * HEIGHT + 24
    parts = [f'<rect width="{width:g}" height="{height}" rx="8" fill="#{paper}"/>']
    for row in range(screen.lines):
        cells = [(place, screen.buffer[row][place]) for place in range(screen.columns)]
        for _, group in groupby(cells, key=lambda cell: cell[1][1:]):
            places, chars = zip(*group, strict=True)
            x, y, first = 12 + places[0] * WIDTH, 12 + row * HEIGHT, chars[0]
            box = f'x="{x:.1f}" width="{len(chars) * WIDTH + 0.4:.1f}"'
            if first.bg != "default":
                parts.append(f'<rect {box} y="{y}" height="{HEIGHT + 0.4}" fill="#{first.bg}"/>')
            if first.underscore:
                parts.append(f'<rect {box} y="{y + HEIGHT - 1}" height="1" fill="#888"/>')
            if shown := [
                (12 + at * WIDTH, c.data)
                for at, c in zip(places, chars, strict=True)
                if c.data.strip()
            ]:
                xs, text = (
                    " ".join(f"{at:.1f}" for at, _ in shown),
                    "".join(data for _, data in shown),
                )
                style = f'fill="{colour(first.fg, ink)}"' + ' font-weight="700"' * first.bold
                parts.append(f'<text x="{xs}" y="{y + 15}" {style}>{escape(text)}</text>')
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16"'
    size = f'width="{width:g}" height="{height}" viewBox="0 0 {width:g} {height}"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>', *parts, "</svg>\n"]
    )


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.pop("NO_COLOR", None)
        game = Terminal("play --seed 5 --lang en", SCORPION_HOME=home, LC_ALL="C.UTF-8")
        game.prompts("Tab shows")
        game.enter("9h-1 5h-3 Jc-5 7d-3 9d-4 7h-5 Qd-7 10c-5 2c-1 hint", "Enter plays")
        Path(sys.argv[1]).write_text(as_svg(game.screen), encoding="utf-8")
        game.end("quit\r")
