"""The command `hint`, which suggests a move without seeing the hidden cards."""

import sys

from notation import ScorpionError
from notation.language import _, with_suit_signs
from scorpion_cli.commands import options
from scorpion_cli.console.encodings import lacks_suit_signs
from scorpion_cli.console.game_flow import with_origin
from scorpion_cli.console.output import Status, is_terminal, write, write_object
from scorpion_cli.engine.game import Game
from scorpion_cli.render import json_lines, text


@options.command(
    _("Suggest a move from what the player can see, and say why."),
    _("Hidden cards may be typed as ??. Ends with 3 if there is no move to suggest."),
    example="scorpion hint game.sco --at 12",
)
def hint(
    inputs: options.OneGame,
    at: options.At = None,
    peek: bool = options.flag(_("Ask the solver, which sees every card."), "--peek"),
    as_json: options.AsJson = False,
) -> Status:
    from scorpion_cli.advice import hints

    _source, record = inputs.one_game()
    position = Game.from_record(record, at).position
    try:
        found = hints.peek(position) if peek else hints.hint(position)
    except ScorpionError as error:
        raise with_origin(error, record) from None
    if as_json:
        write_object(json_lines.hint_object(found))
    else:
        with with_suit_signs(is_terminal(sys.stdout) and not lacks_suit_signs()):
            write(text.hint_line(found))
    if found.peeked and found.peeked.verdict == "unknown":
        return Status.UNDECIDED
    return Status.NO if found.move is None else Status.DONE
