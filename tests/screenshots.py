"""The manual's pictures, of the real program: python -m tests.screenshots FOLDER"""

import os
import shutil
import sys
from functools import partial
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.programs import EXAMPLES, SCORPION, run_program
from tests.terminals import Terminal

WIDTH, HEIGHT = 9.6, 20  # of a cell


def as_svg(screen, paper="14181c", ink="e9ecef"):
    def colour(name, default):
        return "#" + {"default": default, "green": "4fb477", "red": "f0645a"}.get(name, name)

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


def terminal_pictures():
    """By the name of each file."""
    with TemporaryDirectory() as home:
        os.environ.pop("NO_COLOR", None)
        start = partial(Terminal, "play --seed 5 --lang en", SCORPION_HOME=home, LC_ALL="C.UTF-8")
        game = start()
        game.prompts("Tab shows")
        game.enter("9h-1 5h-3 Jc-5 7d-3 9d-4 7h-5 Qd-7 10c-5 2c-1 hint", "Enter plays")
        pictures = {"terminal.svg": as_svg(game.screen)}
        game.end("quit\r")
        game = start()
        game.prompts("Tab shows")
        game.enter("Jc-5 7d-3 9h-1 Kc-6 Qh-5 9d-4 resign", "resigned")
        game.press("review\r")
        game.until(lambda: game.is_drawn() and "c: play on" in game.text)
        pictures["review.svg"] = as_svg(game.screen)
        game.end("quit\r")
    return pictures


def save_page_picture(path):
    from playwright.sync_api import sync_playwright

    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        html = Path(folder, "lost.html")
        run_program([SCORPION, "review", EXAMPLES / "lost.sco", "-o", html, "--lang", "en"])
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1120, "height": 700})
        page.goto(f"{html.as_uri()}#6")
        page.screenshot(path=path)


if __name__ == "__main__":
    for name, picture in terminal_pictures().items():
        Path(sys.argv[1], name).write_text(picture, encoding="utf-8")
    save_page_picture(Path(sys.argv[1], "page.png"))
