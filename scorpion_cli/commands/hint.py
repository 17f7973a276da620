from notation.errors import ScorpionError
from notation.language import _
from scorpion_cli.commands import options
from scorpion_cli.commands.declaring import command
from scorpion_cli.console.flow import located
from scorpion_cli.console.output import Status, write, write_object
from scorpion_cli.engine.game import Game
from scorpion_cli.render import json_lines, text


@command(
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

    record = inputs.one_game()[1]
    position = Game.from_record(record, at).position
    try:
        found = hints.peek(position) if peek else hints.hint(position)
    except ScorpionError as error:
        raise located(error, record) from None
    if as_json:
        write_object(json_lines.hint_object(found))
    else:
        write(text.hint_line(found))
    if found.peeked and found.peeked.verdict == "unknown":
        return Status.UNDECIDED
    return Status.NO if found.move is None else Status.DONE
