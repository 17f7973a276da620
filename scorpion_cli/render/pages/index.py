"""The index of a site: a row for each game, which leads to its page."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain, islice
from string import Template

from notation.language import _, language_code
from scorpion_cli.collection.query import Row
from scorpion_cli.render.game_list import cell, heading, shown_keys
from scorpion_cli.render.manual import asset
from scorpion_cli.render.table import MEASURED_ROWS


def index_page(
    rows: Iterator[Row], asked: Iterable[str], standings: Iterable[list[str]]
) -> Iterator[str]:
    """Each row has the name of its `page`. `standings` are the cells of a table above them."""
    first = list(islice(rows, MEASURED_ROWS))
    keys = list(dict.fromkeys(["file", "game", *shown_keys(first, asked)]))
    reviewed = {"review_accuracy": _("share of chances kept"), "review_cause": _("lost by")}
    names = ["#", *(escape(reviewed.get(key) or heading(key)) for key in keys)]
    top, bottom = asset("index.html").split("$rows")
    yield Template(top).substitute(
        title=escape(_("Scorpion games")),
        filter=escape(_("Filter")),
        count=escape(_("{shown} of {total}", shown="{shown}", total="{total}")),
        lang=language_code(),
        standings=_table(standings),
        heading="".join(f'<th><button type="button">{name}</button></th>' for name in names),
    )
    for number, row in enumerate(chain(first, rows), 1):
        cells = "".join(f"<td>{escape(cell(row, key))}</td>" for key in keys)
        yield f'<tr><td><a href="{row["page"]}">{number}</a></td>{cells}</tr>\n'
    yield bottom


def _table(rows: Iterable[list[str]]) -> str:
    lines: list[str] = []
    for cells in rows:
        tag = "td" if lines else "th"
        lines.append("<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in cells) + "</tr>")
    return f'<section id="standings"><table>{"".join(lines)}</table></section>' if lines else ""


def linked_pages(index: str) -> set[str]:
    """The pages that an earlier `index_page` leads to."""
    return set(re.findall(r'(?m)^<tr><td><a href="([0-9]+\.html)">', index))
