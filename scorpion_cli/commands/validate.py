"""The command `validate`, which checks every game and reports each fault."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from notation import Record, Result, ScorpionError, Variation
from notation.language import _, grouped, ngettext
from notation.moves import UNREADABLE
from scorpion_cli.commands import options
from scorpion_cli.console.game_flow import Flow
from scorpion_cli.console.output import Status, write, write_object
from scorpion_cli.console.progress import games_read
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position


@options.command(
    _("Check every game in files and folders, and report each bad one."),
    example="scorpion validate games/ more.sco",
)
def validate(
    inputs: options.Games,
    as_json: options.AsJson = False,
    quiet: bool = options.flag(_("Print only the errors."), "--quiet", "-q"),
) -> Status:
    flow = Flow(inputs, as_json)

    def check(record: Record) -> Result:
        try:
            game = Game.from_record(record)
        except ScorpionError as error:
            error.others = _other_errors(record, error)
            raise
        if as_json and not quiet:
            facts = {"valid": True, "status": game.status, "moves_made": game.moves_made}
            write_object({"file": record.origin.file, "game": record.origin.game, **facts})
        return game.status

    results = Counter(flow.results(check))
    if not (as_json or quiet):
        summary = _(
            "{games}: {won} won, {lost} lost, {playing} playing; {errors}",
            games=games_read(flow.games),
            won=grouped(results[Result.WON]),
            lost=grouped(results[Result.LOST]),
            playing=grouped(results[Result.PLAYING]),
            errors=ngettext("{count} error", "{count} errors", flow.errors),
        )
        write(summary)
    return flow.status


def _other_errors(record: Record, first: ScorpionError) -> list[ScorpionError]:
    """Find a bad game's errors other than `first`, in the order of the file.

    They are all the text that cannot be read, the first illegal move of the main line and of each
    variation, and a stated result that is wrong.
    """
    origin = record.origin
    if origin.is_save:
        # A game saved by the program PySolFC has no variations, and no text with further errors.
        return []
    main = origin.whole or Variation(record.moves, {}, [], record.variations, origin.moves)
    errors = list(origin.faults)
    # If the layout is refused, that is the first error, and no move can be checked.
    with suppress(ScorpionError):
        errors += _illegal_moves(main, Game(record).start)
    # The result can be checked only if the whole main line has been read.
    if not origin.faults:
        try:
            Game.from_record(replace(record, variations={}))
        except ScorpionError as error:
            errors.append(error)
    by_place = {error.place: error.at(None, origin.file, origin.game) for error in errors}
    by_place.pop(first.place, None)
    return sorted(by_place.values(), key=_order_of_errors)


def _order_of_errors(error: ScorpionError) -> tuple[bool, tuple[object, ...]]:
    """Give a key that sorts errors by place, but puts a wrong result last, after the moves."""
    return error.code == "wrong-result", error.place or ()


def _illegal_moves(line: Variation, position: Position) -> Iterator[ScorpionError]:
    for index, move in enumerate(line.moves):
        if move is UNREADABLE:
            # This text may be no move at all, so its variations have no sure start.
            return
        for variation in line.variations.get(index, ()):
            yield from _illegal_moves(variation, position)
        try:
            position = position.play(move).position
        except ScorpionError as error:
            yield error.at(line.place_of(index))
            return
