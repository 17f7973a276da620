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
from scorpion_cli.engine.counts import USUAL_COUNTS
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
# The values of these keys are names, in which a hyphen and a space are alike.
_NAMED_KEYS = ("status", "variant", "stock-rule", "review-cause")


class _Column(NamedTuple):
    key: str
    is_hidden: bool
    """A column that says nothing, or is a part of the game's name, is there for the filter."""

    @property
    def heading(self) -> str:
        return heading(self.key)

    @property
    def kind(self) -> str:
        """How the filter compares the column's values."""
        name = as_name(self.key)
        if name == ACCURACY:
            return "share"
        if name in NUMERIC_KEYS:
            return "number"
        if name in _NAMED_KEYS:
            return "name"
        return "date" if name == "date" else "text"

    @property
    def usual_count(self) -> str:
        """What an empty cell stands for, as in a column of hints."""
        return str(USUAL_COUNTS.get(as_name(self.key), ""))

    @property
    def names(self) -> list[str]:
        """Every name that `--where` takes for its key."""
        own = as_name(self.key)
        return list(dict.fromkeys([own, *(name for name, key in HEADINGS.items() if key == own)]))


class _Cell(NamedTuple):
    text: str
    """What the reader sees."""
    value: str
    """What a record would hold. The filter takes either."""
    date: str = ""
    """The value as an ISO date, or `?` if it could be two days. The page reads no other form."""
    is_hidden: bool = False


class _GameRow(NamedTuple):
    page: str
    name: str
    """The game's file, with its number there if any file holds several games."""
    file: str
    player: str
    is_passed_over: bool
    """Whether the standings leave the game out."""
    cells: list[_Cell]


class _StandingsHeading(NamedTuple):
    key: str
    text: str
    is_highest_best: bool


class _StandingsRow(NamedTuple):
    place: str
    name: str
    view: str
    """The address of the view that shows the group's games alone."""
    cells: list[_Cell]


class _StandingsTable(NamedTuple):
    headings: list[_StandingsHeading]
    rows: list[_StandingsRow]

    @property
    def figures(self) -> int:
        """How many columns follow the place and the name."""
        return len(self.headings) - 2


def index_page(rows: Iterable[Row], standings: Standings | None, marks_rows: bool) -> Iterator[str]:
    """Each row has the name of its `page`. With `marks_rows`, those passed over are marked.

    The rows are gone through twice, since any game may bring a key.
    """
    counted = standings.counted_games() if standings and marks_rows else None
    free_keys: dict[str, None] = {}
    keys_in_use: set[str] = set()
    is_numbered = False
    for row in rows:
        free_keys |= dict.fromkeys(map(as_name, row["header"]))
        keys_in_use.update(shown_keys([row], ()))
        is_numbered |= row["game"] > 1
    first_keys = (key for key in _FIRST_KEYS if key in OWN_KEYS or key in free_keys)
    columns = [
        _Column(key, is_hidden=key == "game" or (key in OWN_KEYS and key not in keys_in_use))
        for key in dict.fromkeys(["file", *first_keys, *OWN_KEYS, *free_keys])
    ]

    def game_row(row: Row) -> _GameRow:
        file = cell(row, "file")
        return _GameRow(
            page=row["page"],
            name=f"{file}:{row['game']}" if is_numbered else file,
            file=file,
            player=cell(row, "player"),
            is_passed_over=counted is not None and (row["file"], row["game"]) not in counted,
            cells=_game_cells(row, columns[1:]),
        )

    table = _standings_table(standings, has_accuracy=ACCURACY in free_keys) if standings else None
    doubts = map(as_sentence, standings.doubts() if standings else ())
    return rendered(
        "index.html", columns=columns, rows=map(game_row, rows), standings=table, doubts=doubts
    )


def _game_cells(row: Row, columns: list[_Column]) -> list[_Cell]:
    with in_english():
        values = [cell(row, column.key) for column in columns]
    return [
        _Cell(shown_cell(row, column.key), value, _iso_date(value), column.is_hidden)
        for column, value in zip(columns, values, strict=True)
    ]


def _iso_date(value: str) -> str:
    day = as_date(value)
    if day:
        return day.isoformat(timespec="seconds")
    return "?" if dates_in(value) else ""


def _standings_table(standings: Standings, has_accuracy: bool) -> _StandingsTable:
    rows = standings.rows()
    titles, *texts_of_rows = standings_cells(rows, standings.key)
    headings = [_StandingsHeading("place", "#", is_highest_best=False)]
    for key, title in zip(STANDINGS_KEYS, titles, strict=False):
        headings.append(_StandingsHeading(key, title, key not in ("group", "fewest_moves")))
    shown_rows = []
    for row, place, texts in zip(rows, standings.places(), texts_of_rows, strict=True):
        name, *figures = texts
        cells = [
            _Cell(text, "" if row[key] is None else str(row[key]))
            for key, text in zip(STANDINGS_KEYS[1:], figures, strict=False)
        ]
        view = _view_of_group(standings.key, row["group"], has_accuracy)
        shown_rows.append(_StandingsRow(place, name, view, cells))
    return _StandingsTable(headings, shown_rows)


def _view_of_group(key: str, group: str, has_accuracy: bool) -> str:
    """The view lists a group's games, and puts the one with the worst slips first."""
    name = " ".join(re.sub('["“”«»]', "", visible(group)).split())
    view = {"filter": f'{key}="{name}"'}
    if has_accuracy:
        view["sort"] = ACCURACY
    return urlencode(view)


def linked_pages(index: str) -> set[str]:
    """The pages that an earlier `index_page` leads to."""
    return set(re.findall(r'(?m)^<tr><td><a href="([0-9]+\.html)"', index))
