"""The index of a site: a row for each game, which leads to its page."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from string import Template

from notation.language import _, in_english, language_code
from notation.syntax.spelling import as_name
from scorpion_cli.collection.query import HEADINGS, OWN_KEYS, Row
from scorpion_cli.render.game_list import cell, heading, shown_cell, shown_keys
from scorpion_cli.render.manual import asset

_FIRST_KEYS = ("status", "player", "review-accuracy", "score", "moves_made", "seed")


def index_page(rows: Iterable[Row], standings: Iterable[list[str]]) -> Iterator[str]:
    """Each row has the name of its `page`. `standings` are the cells of a table above them."""
    free, used, is_numbered = dict[str, None](), set[str](), False
    for row in rows:  # any game may bring a key
        free |= dict.fromkeys(map(as_name, row["header"]))
        used.update(shown_keys([row], ()))
        is_numbered |= row["game"] > 1
    first = (key for key in _FIRST_KEYS if key in OWN_KEYS or key in free)
    keys = list(dict.fromkeys(["file", *first, *OWN_KEYS, *free]))
    # A column that says nothing, or is part of the name, is still there for the filter.
    hidden = {
        key: " hidden" * (key in OWN_KEYS and (key not in used or key == "game")) for key in keys
    }
    top, bottom = asset("index.html").split("$rows")
    yield Template(top).substitute(
        title=escape(_("Scorpion games")),
        filter=escape(_("Filter")),
        example=escape(_("result=won moves<60")),
        count=escape(_("{shown} of {total}", shown="{shown}", total="{total}")),
        unknown=escape(_("no column is named {key}", key="{key}")),
        lang=language_code(),
        standings=_table(standings),
        heading="".join(_heading(key, hidden[key]) for key in keys),
    )
    for row in rows:
        name = escape(cell(row, "file") + f":{row['game']}" * is_numbered)
        cells = "".join(_cell(row, key, hidden[key]) for key in keys[1:])
        link = f'<a href="{row["page"]}"><bdi>{name}</bdi></a>'
        player = f'<small data-player="{escape(cell(row, "player"))}"></small>'
        yield f"<tr><td>{link}{player}</td>{cells}</tr>\n"
    yield bottom


def _heading(key: str, hidden: str) -> str:
    """With every name that `--where` takes for its key."""
    names = [as_name(key), *(name for name, it in HEADINGS.items() if it == as_name(key))]
    button = f'<button type="button">{escape(heading(key))}</button>'
    return f'<th data-names="{escape(" ".join(dict.fromkeys(names)))}"{hidden}>{button}</th>'


def _cell(row: Row, key: str, hidden: str) -> str:
    """Where it shows its value in other words, the filter is given both."""
    text = shown_cell(row, key)
    with in_english():
        value = cell(row, key)
    given = f' data-value="{escape(value)}"' * (value != text)
    return f"<td{given}{hidden}>{escape(text)}</td>"


def _table(rows: Iterable[list[str]]) -> str:
    lines: list[str] = []
    for cells in rows:
        tag = "td" if lines else "th"
        lines.append("<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in cells) + "</tr>")
    return f'<section id="standings"><table>{"".join(lines)}</table></section>' if lines else ""


def linked_pages(index: str) -> set[str]:
    """The pages that an earlier `index_page` leads to."""
    return set(re.findall(r'(?m)^<tr><td><a href="([0-9]+\.html)">', index))
