from notation.language import _
from notation.record import Record
from scorpion_cli.commands.declaring import command
from scorpion_cli.commands.session_setup import SessionOptions
from scorpion_cli.console import table_entry
from scorpion_cli.console.output import Status
from scorpion_cli.engine.game import Game
from scorpion_cli.storage.files import claim


@command(
    _("Be coached through a game on a real table, or in another program."),
    _(
        "With no source it asks for the table, row by row. Then it suggests each move, and asks"
        " which card turned up."
    ),
    example="scorpion coach --record game.sco",
)
def coach(setup: SessionOptions) -> Status:
    rules = setup.inputs.reading.rules
    if setup.record_path and not (setup.names_a_game or setup.force):
        claim(setup.record_path, force=False)  # before a whole table is typed in vain
    record: Record | None
    if setup.names_a_game:
        record = setup.named_game(is_coach=True)
    elif setup.is_on_terminal():
        record = table_entry.at_the_prompt(*rules)
    else:
        record = table_entry.from_a_pipe(*rules, setup.lines, setup.as_json, setup.keep_going)
    if record is None:
        return Status.DONE
    return setup.run(record, Game.from_record(record, setup.at))
