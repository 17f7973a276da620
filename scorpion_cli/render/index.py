"""The index of a site: a row for each game, which leads to its page."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from notation.language import as_sentence, in_english
from notation.syntax.escapes import visible
from notation.syntax.spelling import as_name
from scorpion_cli.collection.query import HEADINGS, NUMERIC_KEYS, OWN_KEYS, Row
from scorpion_cli.collection.standings import Standings
from scorpion_cli.collection.values import as_date, dates_in
from scorpion_cli.engine.reviews import ACCURACY
from scorpion_cli.render.game_list import (
    STANDINGS_KEYS,
    cell,
    heading,
    shown_cell,
    shown_keys,
    standings_cells,
)
from scorpion_cli.render.templates import rendered

_FIRST_KEYS = ("status", "player", "review-accuracy", "score", "moves_made", "seed")


class _Column(NamedTuple):
    key: str
    is_hidden: bool

    @property
    def heading(self) -> str:
        return heading(self.key)

    @property
    def is_numeric(self) -> bool:
        return as_name(self.key) in NUMERIC_KEYS

    @property
    def names(self) -> list[str]:
        """Every name that `--where` takes for its key."""
        own = as_name(self.key)
        return list(dict.fromkeys([own, *(name for name, key in HEADINGS.items() if key == own)]))


def index_page(rows: Iterable[Row], standings: Standings | None, marks_rows: bool) -> Iterator[str]:
    """Each row has the name of its `page`. With `marks_rows`, those passed over are marked."""
    counted = standings.counted_games() if standings and marks_rows else None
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
        texts = (shown_cell(row, key) for key in keys[1:])
        cells = zip(columns[1:], texts, values, map(_date_of, values), strict=True)
        is_passed_over = counted is not None and (row["file"], row["game"]) not in counted
        return row["page"], name, cell(row, "file"), cell(row, "player"), is_passed_over, cells

    table = _standings_table(standings, has_accuracy=ACCURACY in free) if standings else None
    doubts = map(as_sentence, standings.doubts() if standings else ())
    return rendered(
        "index.html", columns=columns, rows=map(listed, rows), standings=table, doubts=doubts
    )


def _date_of(value: str) -> str:
    """For the filter, which knows fewer spellings: `?` if it could be two."""
    day = as_date(value)
    return day.isoformat(timespec="seconds") if day else "?" if dates_in(value) else ""


def _standings_table(standings: Standings, has_accuracy: bool) -> tuple[list[str], list[object]]:
    """The headings; and each row's place, the view of its games, its name and its cells."""
    rows = standings.rows()
    headings, *texts = standings_cells(rows, standings.key)
    table: list[object] = []
    for row, place, cells in zip(rows, standings.places(), texts, strict=True):
        name = " ".join(re.sub('["“”«»]', "", visible(row["group"])).split())
        view = {"filter": f'{standings.key}="{name}"'}
        view |= {"sort": ACCURACY} if has_accuracy else {}  # the game with the worst slips first
        values = ["" if row[key] is None else row[key] for key in STANDINGS_KEYS[1:]]
        table.append((place, urlencode(view), cells[0], zip(cells[1:], values, strict=False)))
    return headings, table


def linked_pages(index: str) -> set[str]:
    """The pages that an earlier `index_page` leads to."""
    return set(re.findall(r'(?m)^<tr><td><a href="([0-9]+\.html)"', index))
