"""Standings, which have a row for each group of games, as a table and as CSV."""

from collections.abc import Iterator

from notation.language import _, decimal, grouped, ngettext
from notation.syntax.escapes import visible
from notation.syntax.spreadsheet import csv_line
from scorpion_cli.advice.wording import percent
from scorpion_cli.collection.standings import GroupRow
from scorpion_cli.render.aligned import table_lines
from scorpion_cli.render.game_cells import heading

_DECIMALS_IN_CSV = 4


def standings_headings(rows: list[GroupRow], key: str) -> dict[str, str]:
    """Give each shown column with its heading. The accuracy is left out if no game has one."""
    headings = {
        "group": heading(key),
        "games": _("games"),
        "won": _("wins"),
        "helped": _("helped"),
        "mean_score": _("mean score"),
        "fewest_moves": _("shortest win"),
    }
    if any(row["accuracy"] is not None for row in rows):
        headings["accuracy"] = _("accuracy")
    return headings


def standings_words(row: GroupRow) -> dict[str, str]:
    """Give each column of a row as a person reads it."""
    moves = row["fewest_moves"]
    accuracy = row["accuracy"]
    return {
        "group": visible(" ".join(row["group"].split())) or _("(none)"),
        "games": grouped(row["games"]),
        "won": grouped(row["won"]),
        "helped": grouped(row["helped"]),
        "mean_score": decimal(row["mean_score"], ".1f"),
        "fewest_moves": "-" if moves is None else ngettext("{count} move", "{count} moves", moves),
        "accuracy": "-" if accuracy is None else percent(accuracy),
    }


def standings_table(rows: list[GroupRow], key: str, max_width: int | None) -> Iterator[str]:
    headings = standings_headings(rows, key)
    cells = [list(headings.values())]
    for words in map(standings_words, rows):
        cells.append([words[column] for column in headings])
    for line in table_lines(cells, numbers=range(1, len(headings)), max_width=max_width):
        yield f"{line}\n"


def standings_csv(rows: list[GroupRow]) -> Iterator[str]:
    yield csv_line(rows[0].keys())
    for row in rows:
        yield csv_line(map(_rounded, row.values()))


def _rounded(value: object) -> object:
    return round(value, _DECIMALS_IN_CSV) if isinstance(value, float) else value
