"""The errors of a record that do not follow from an earlier one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from notation.errors import ScorpionError
from notation.moves import UNREADABLE
from notation.record import Record, Variation
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position


def other_errors(record: Record, first: ScorpionError) -> list[ScorpionError]:
    """All unreadable text, the first illegal move of each line, and a wrong result."""
    origin = record.origin
    if origin.is_save:  # it has one line
        return []
    main = origin.whole or Variation(record.moves, {}, [], record.variations, origin.moves)
    errors = [*origin.faults]
    with suppress(ScorpionError):  # a layout that is refused is the first error
        errors += _illegal_moves(main, Game(record).start)
    if not origin.faults:  # or else a part of the main line may not have been read
        try:
            Game.from_record(replace(record, variations={}))
        except ScorpionError as error:
            errors.append(error)
    by_place = {error.place: error.at(None, origin.file, origin.game) for error in errors}
    by_place.pop(first.place, None)
    return sorted(by_place.values(), key=lambda e: (e.code == "wrong-result", e.place or ()))


def _illegal_moves(line: Variation, position: Position) -> Iterator[ScorpionError]:
    for index, move in enumerate(line.moves):
        if move is UNREADABLE:  # it may be no move at all, so its variations have no sure start
            return
        for variation in line.variations.get(index, ()):
            yield from _illegal_moves(variation, position)
        try:
            position = position.play(move).position
        except ScorpionError as error:
            yield error.at(line.place_of(index))
            return
