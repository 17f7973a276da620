"""The index page of a site of games: the standings, if any, and a row that links to each game.

The values here fill `data/index.html`. Its scripts sort and filter the rows in the browser, so each
column says how its values compare, and each cell has its raw value beside the text that is shown.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from notation.language import as_sentence
from notation.syntax.escapes import visible
from notation.syntax.names import as_name
from scorpion_cli.collection.keys import OWN_KEYS, Kind, Row, key_named
from scorpion_cli.collection.standings import Standings
from scorpion_cli.collection.values import as_date, dates_in
from scorpion_cli.engine.counts import USUAL_COUNTS
from scorpion_cli.engine.reviews import ACCURACY
from scorpion_cli.render.game_cells import cell_value, cell_words, heading, keys_worth_showing
from scorpion_cli.render.standings_text import standings_headings, standings_words
from scorpion_cli.render.templates import rendered

# A phone shows few columns at once, so these stand before all other keys.
_FIRST_KEYS = ("file", "status", "player", ACCURACY, "score", "moves-made", "seed")


class _Column(NamedTuple):
    name: str
    is_hidden: bool
    """A column that says nothing, or repeats the game's name, is hidden but can be filtered by."""

    @property
    def heading(self) -> str:
        return heading(self.name)

    @property
    def kind(self) -> Kind:
        return key_named(self.name).kind

    @property
    def usual_count(self) -> str:
        """What an empty cell stands for, such as "0" in the column `hints`."""
        return str(USUAL_COUNTS.get(self.name, ""))

    @property
    def names(self) -> list[str]:
        """Every name that `--where` takes for the column's key."""
        return [self.name, *key_named(self.name).aliases]


class _Cell(NamedTuple):
    text: str
    """What the reader sees."""
    value: str
    """What a record would hold. The filter takes either."""
    date: str = ""
    """The value as an ISO date, or `?` if it could be two days. Scripts read no other form."""
    is_hidden: bool = False


class _GameRow(NamedTuple):
    page: str
    """The name of the file that holds the game's page."""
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
    """The query string that filters the index down to the group's games."""
    cells: list[_Cell]


class _StandingsTable(NamedTuple):
    headings: list[_StandingsHeading]
    rows: list[_StandingsRow]

    @property
    def figures(self) -> int:
        """How many columns follow the place and the name."""
        return len(self.headings) - 2


class _Contents(NamedTuple):
    """What must be known of all the games, before the first row can be written."""

    columns: list[_Column]
    has_game_numbers: bool
    """Whether any file holds several games."""


def index_page(rows: Iterable[Row], standings: Standings | None, marks_rows: bool) -> Iterator[str]:
    """Give the index in pieces. Each row must have the name of its game's page under "page".

    With `marks_rows`, the games that the standings omit are marked. `rows` is read twice: any
    game's header may add a column, and all columns must be known before the first row.
    """
    contents = _contents_of(rows)
    counted = standings.counted_games() if standings and marks_rows else None
    table = None
    doubts = []
    if standings:
        has_accuracy = any(column.name == ACCURACY for column in contents.columns)
        table = _standings_table(standings, has_accuracy)
        doubts = [as_sentence(doubt) for doubt in standings.doubts()]
    return rendered(
        "index.html",
        columns=contents.columns,
        rows=(_game_row(row, contents, counted) for row in rows),
        standings=table,
        doubts=doubts,
    )


def _contents_of(rows: Iterable[Row]) -> _Contents:
    # A dictionary serves as a set that keeps its order.
    all_keys = dict.fromkeys(OWN_KEYS)
    worth_showing: set[str] = set()
    for row in rows:
        all_keys |= dict.fromkeys(map(as_name, row["header"]))
        worth_showing.update(keys_worth_showing([row]))
    names = [name for name in _FIRST_KEYS if name in all_keys]
    names += [name for name in all_keys if name not in _FIRST_KEYS]
    hidden = {"game", *(OWN_KEYS.keys() - worth_showing)}
    columns = [_Column(name, is_hidden=name in hidden) for name in names]
    return _Contents(columns, has_game_numbers="game" in worth_showing)


def _game_row(row: Row, contents: _Contents, counted: set[tuple[str, int]] | None) -> _GameRow:
    file = cell_value(row, "file")
    return _GameRow(
        page=row["page"],
        name=f"{file}:{row['game']}" if contents.has_game_numbers else file,
        file=file,
        player=cell_value(row, "player"),
        is_passed_over=counted is not None and (row["file"], row["game"]) not in counted,
        # The template makes the first cell itself, as the link to the page.
        cells=[_game_cell(row, column) for column in contents.columns[1:]],
    )


def _game_cell(row: Row, column: _Column) -> _Cell:
    value = cell_value(row, column.name)
    return _Cell(cell_words(row, column.name), value, _iso_date(value), column.is_hidden)


def _iso_date(value: str) -> str:
    day = as_date(value)
    if day:
        return day.isoformat(timespec="seconds")
    return "?" if dates_in(value) else ""


def _standings_table(standings: Standings, has_accuracy: bool) -> _StandingsTable:
    rows = standings.rows()
    titles = standings_headings(rows, standings.key)
    headings = [_StandingsHeading("place", "#", is_highest_best=False)]
    for column, title in titles.items():
        is_highest_best = column not in ("group", "fewest_moves")
        headings.append(_StandingsHeading(column, title, is_highest_best))
    figures = [column for column in titles if column != "group"]
    shown_rows = []
    for row, place in zip(rows, standings.places(), strict=True):
        words = standings_words(row)
        cells = []
        for column in figures:
            value = "" if row[column] is None else str(row[column])
            cells.append(_Cell(words[column], value))
        view = _query_for_group(standings.key, row["group"], has_accuracy)
        shown_rows.append(_StandingsRow(place, words["group"], view, cells))
    return _StandingsTable(headings, shown_rows)


def _query_for_group(key: str, group: str, has_accuracy: bool) -> str:
    """Give the query string that lists a group's games, with the lowest accuracy first."""
    # The value is put in quotation marks, so it must hold none. The filter ignores those in cells.
    name = " ".join(re.sub('["“”«»]', "", visible(group)).split())
    view = {"filter": f'{key}="{name}"'}
    if has_accuracy:
        view["sort"] = ACCURACY
    return urlencode(view)


def linked_pages(index: str) -> set[str]:
    """Give the pages that an index, as `index_page` wrote it earlier, links to."""
    return set(re.findall(r'(?m)^<tr><td><a href="([0-9]+\.html)"', index))
