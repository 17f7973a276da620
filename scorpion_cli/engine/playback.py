"""How many of a record's moves are played, and whether they end as its header says."""

from contextlib import suppress
from dataclasses import replace

from notation.arguments import require_type
from notation.exceptions import ScorpionError, bad_call
from notation.language import _, ngettext
from notation.moves import Move
from notation.record import Record
from notation.result import Result
from scorpion_cli.engine.position import Position, settled


def moves_to_play(record: Record, at: int | None) -> int:
    """Count the moves that lead to the position `at`.

    None stands for the record's end, and a negative number counts back from there.
    """
    total = len(record.moves)
    if at is None:
        return total
    require_type("at", at, int)
    origin = record.origin
    # A record that could be read only in part has no known end, so its reading error is raised.
    if origin.fault and not 0 <= at <= total:
        raise origin.fault
    if not -total <= at <= total:
        message = ngettext(
            "there is no position {at}: the game has {count} move",
            "there is no position {at}: the game has {count} moves",
            total,
            at=at,
        )
        raise bad_call(message).at(None, origin.file, origin.game)
    return at if at >= 0 else total + at


def up_to_its_loss(record: Record) -> Record:
    """Give a save of the solitaire program PySolFC without the moves after its game was lost.

    PySolFC lets a player who is stuck go on shifting whole columns into empty ones. Here such a
    game is over, and those moves would be refused. Any other record is given as it is.
    """
    if not record.origin.is_save:
        return record
    position = settled(record.layout, record.variant, record.stock_rule)
    # An illegal move is reported later, when the record is played.
    with suppress(ScorpionError):
        for index, move in enumerate(record.moves):
            if position.status is Result.LOST:
                if _only_shift_columns(position, record.moves[index:]):
                    return replace(record, moves=record.moves[:index])
                break
            position = position.play(move).position
    return record


def _only_shift_columns(position: Position, moves: list[Move]) -> bool:
    bases = {column[0] for column in position.columns if column}
    return all(move.card in bases for move in moves)


def check_the_end(record: Record, found: Result) -> None:
    """Refuse a record that could be read only in part, or whose stated result is not `found`."""
    origin = record.origin
    if origin.fault:
        raise origin.fault
    if not record.result or record.result == found:
        return
    message = _(
        "the header says {stated}, but the moves lead to {found}", stated=record.result, found=found
    )
    advice = _("correct the result, or check that no move is missing")
    error = ScorpionError("wrong-result", message, advice)
    raise error.at(origin.place_of_key("result"), origin.file, origin.game)
