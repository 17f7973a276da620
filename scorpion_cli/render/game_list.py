"""A list of games as a table and as CSV."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from notation import Result, StockRule, Variant
from notation.language import _, decimal, grouped, ngettext, shown
from notation.record import by_name, is_resigned
from notation.syntax.escapes import csv_line, visible
from notation.syntax.spelling import as_name
from scorpion_cli.advice.wording import percent
from scorpion_cli.collection.query import HEADINGS, OWN_KEYS, Row, cause_names
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.reviews import ACCURACY
from scorpion_cli.render.aligned import MEASURED_ROWS, table_lines
from scorpion_cli.render.text import result_line

_NUMERIC = ("game", "seed", "moves_made", "score")
STANDINGS_KEYS = ("group", "games", "won", "helped", "mean_score", "fewest_moves", "accuracy")


def _labels() -> dict[str, str]:
    return {
        "file": _("file"),
        "game": _("game"),
        "seed": _("deal"),
        "variant": _("variant"),
        "stock_rule": _("stock"),
        "status": _("result"),
        "moves_made": _("moves"),
        "score": _("score"),
        "date": _("date"),
        "player": _("player"),
    }


def heading(key: str) -> str:
    others = {
        "review_accuracy": _("accuracy"),
        "review_slips": _("slips"),
        "review_cause": _("lost by"),
        "review_losing_move": _("losing move"),
        "seconds": _("seconds"),
        "hints": _("hints"),
        "undos": _("undos"),
        "outcome": _("outcome"),
        "notes": _("notes"),
    }
    return visible((_labels() | others).get(key.replace("-", "_"), key))


def shown_result(status: Result, header: dict[str, str]) -> str:
    return _("resigned") if is_resigned(status, header) else shown(status)


def ending_line(game: Game) -> str:
    """For a page or a screen, where "result: playing" would read oddly."""
    made = game.moves_made
    if game.is_finished:
        return result_line(shown_result(game.status, game.header), made)
    return ngettext("not finished after {count} move", "not finished after {count} moves", made)


def shown_outcome(text: str) -> str:
    """The free key `outcome`, if an arena or `resign` wrote it."""
    words = {"won": shown(Result.WON), "lost": shown(Result.LOST), "resigned": _("resigned")}
    return (words | {"forfeit": _("forfeit")}).get(text, text)


def cell(row: Row, key: str) -> str:
    if key == "status":
        return shown_result(Result(row[key]), row["header"])
    if key in ("variant", "stock_rule"):
        return shown((Variant if key == "variant" else StockRule).read(row[key]))
    if key in OWN_KEYS:
        return "" if row[key] is None else visible(str(row[key]))
    if (text := by_name(row["header"]).get(as_name(key))) is None and as_name(key) in HEADINGS:
        return cell(row, HEADINGS[as_name(key)].replace("-", "_"))  # as `--where` falls back
    return visible(" ".join((text or "").split()))


def shown_cell(row: Row, key: str) -> str:
    """As `cell`, with the values that a review or an arena wrote put into words."""
    text, name = cell(row, key), as_name(key)
    name = HEADINGS.get(name, name)
    if name == ACCURACY and re.fullmatch(r"1|0(\.[0-9]+)?", text):
        return percent(float(text))
    if name == "review-cause":
        return cause_names().get(text, text)
    return shown_outcome(text) if name == "outcome" else text


def shown_keys(rows: list[Row], asked: Iterable[str]) -> list[str]:
    """The usual keys that say something, and any that the games were picked or sorted by."""
    keys = [key for key in _labels() if any(cell(row, key) for row in rows)]
    if all(row["game"] == 1 for row in rows):
        keys.remove("game")
    if all(row["stock_rule"] == Variant.read(row["variant"]).rules.stock_rule for row in rows):
        keys.remove("stock_rule")
    return list(dict.fromkeys([*keys, *(name.replace("-", "_") for name in asked)]))


def table(rows: Iterator[Row], asked: Iterable[str], window: int | None) -> Iterator[str]:
    first = list(islice(rows, MEASURED_ROWS))
    if not first:
        return iter(())
    keys = shown_keys(first, asked)
    cells = ([shown_cell(row, key) for key in keys] for row in chain(first, rows))
    numbers = {index for index, key in enumerate(keys) if key in _NUMERIC}
    lines = table_lines(chain([list(map(heading, keys))], cells), numbers, window)
    return (f"{line}\n" for line in lines)


def csv_lines(rows: Iterable[Row]) -> Iterator[str]:
    """The rows are gone through twice. A free key is headed as it is first spelled."""
    free_keys: dict[str, str] = {}
    for key in chain.from_iterable(row["header"] for row in rows):
        free_keys.setdefault(as_name(key), key)
    taken = set(map(as_name, OWN_KEYS))
    yield csv_line([*OWN_KEYS, *(f"header.{k}" if n in taken else k for n, k in free_keys.items())])
    for row in rows:
        header = by_name(row["header"])
        yield csv_line([*(row[key] for key in OWN_KEYS), *map(header.get, free_keys)])


def standings_cells(rows: list[Row], key: str) -> Iterator[list[str]]:
    """The headings, and then each row. The accuracy is left out if no game has one."""
    width = 6 + any(row["accuracy"] is not None for row in rows)
    names = [_("games"), _("wins"), _("helped"), _("mean score"), _("shortest win"), _("accuracy")]
    yield [heading(key), *names][:width]
    for row in rows:
        name, moves, accuracy = row["group"], row["fewest_moves"], row["accuracy"]
        yield [
            visible(" ".join(name.split())) or _("(none)"),
            *(grouped(row[count]) for count in STANDINGS_KEYS[1:4]),
            decimal(row["mean_score"], ".1f"),
            "-" if moves is None else ngettext("{count} move", "{count} moves", moves),
            "-" if accuracy is None else f"{accuracy:.0%}",
        ][:width]


def standings_csv(rows: list[Row]) -> Iterator[str]:
    yield csv_line(rows[0])
    for row in rows:
        yield csv_line(round(each, 4) if isinstance(each, float) else each for each in row.values())
