"""The index of a site: a row for each game, which leads to its page."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from notation.language import in_english
from notation.syntax.spelling import as_name
from scorpion_cli.collection.query import HEADINGS, OWN_KEYS, Row
from scorpion_cli.render.game_list import cell, heading, shown_cell, shown_keys
from scorpion_cli.render.templates import rendered

_FIRST_KEYS = ("status", "player", "review-accuracy", "score", "moves_made", "seed")


class _Column(NamedTuple):
    key: str
    is_hidden: bool

    @property
    def heading(self) -> str:
        return heading(self.key)

    @property
    def names(self) -> list[str]:
        """Every name that `--where` takes for its key."""
        own = as_name(self.key)
        return list(dict.fromkeys([own, *(name for name, key in HEADINGS.items() if key == own)]))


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
    columns = [_Column(key, key in OWN_KEYS and (key not in used or key == "game")) for key in keys]

    def listed(row: Row) -> tuple[object, ...]:
        name = cell(row, "file") + f":{row['game']}" * is_numbered
        with in_english():  # where a value is shown in other words, the filter is given both
            values = [cell(row, key) for key in keys[1:]]
        cells = zip(columns[1:], (shown_cell(row, key) for key in keys[1:]), values, strict=True)
        return row["page"], name, cell(row, "player"), cells

    return rendered("index.html", columns=columns, rows=map(listed, rows), standings=[*standings])


def linked_pages(index: str) -> set[str]:
    """The pages that an earlier `index_page` leads to."""
    return set(re.findall(r'(?m)^<tr><td><a href="([0-9]+\.html)">', index))
