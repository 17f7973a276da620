from collections import Counter

from notation.errors import ScorpionError
from notation.language import _, grouped, ngettext
from notation.record import Record
from notation.variants import Result
from scorpion_cli.commands import options
from scorpion_cli.commands.declaring import command
from scorpion_cli.console.flow import Flow
from scorpion_cli.console.output import Status, write, write_object
from scorpion_cli.console.progress import games_read
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.study_errors import other_errors


@command(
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
            error.others = other_errors(record, error)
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
