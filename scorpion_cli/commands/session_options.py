"""The options that `play` and `coach` share, and the game that those options name."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated

from notation import Record
from notation.exceptions import bad_call
from notation.free_keys import check_player_name
from notation.language import _
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.source import Reading, Source, keep_stdin_for_moves
from scorpion_cli.commands import options
from scorpion_cli.commands.option_groups import made_by
from scorpion_cli.console.output import is_interactive, notice, warn
from scorpion_cli.console.piped_lines import PipedLines
from scorpion_cli.engine.game import Game

_RECORD = options.output_name("FILE", _("Keep the game in this file."), "--record")
_PLAYER = options.takes("NAME", _("Who plays, for the record. Default: $SCORPION_PLAYER."))
_KEEP_GOING = options.flag(_("On a pipe, go on after a refused move."), "--keep-going")

# The help of both commands lists their options under these titles.
SECTIONS = {
    _("The deal"): "file seed level fair daily any resume game at encoding",
    _("The rules"): "variant stock-rule",
    _("On the screen"): "tutor reveal ascii lang help",
    _("Recording"): "record player force",
    _("Scripts"): "json quiet expect keep-going",
}


class Setup:
    """The shared options' values, and the file that the game has been read from."""

    def __init__(
        self,
        inputs: options.OneGame,
        resume: bool = options.flag(_("Go on with your last game."), "--resume"),
        at: options.At = None,
        record_path: Annotated[str | None, _RECORD] = None,
        player: Annotated[str | None, _PLAYER] = None,
        force: options.Force = False,
        as_json: options.AsJson = False,
        keep_going: bool = _KEEP_GOING,
        ascii: options.Ascii = False,
    ) -> None:
        keep_stdin_for_moves(*inputs.paths, record_path)
        if resume and (inputs.paths or inputs.seed is not None):
            raise bad_call(_("--resume takes no file and no --seed"))
        self.inputs = inputs
        self.resume = resume
        self.at = at
        self.record_path = record_path
        self.player = check_player_name(player or "")
        self.force = force
        self.as_json = as_json
        self.keep_going = keep_going
        self.ascii = ascii
        self.names_a_game = bool(resume or inputs.paths or inputs.seed is not None)
        # The source has no path until a game is read from a file.
        self.source = Source(None, inputs.reading)

    def is_on_terminal(self, quiet: bool = False) -> bool:
        return is_interactive() and not (self.as_json or quiet)

    @cached_property
    def lines(self) -> PipedLines:
        """The lines of standard input. `--encoding` applies to them only if no file is named."""
        return PipedLines(None if self.inputs.paths else self.inputs.reading.encoding)

    def named_game(self, is_coach: bool = False) -> Record:
        """Read the game that a file, `--seed` or `--resume` names."""
        inputs = self.inputs
        if self.resume:
            from scorpion_cli.storage.saved import game_to_resume

            inputs = replace(inputs, paths=[game_to_resume(warn, is_coach)])
        self.source, record = inputs.one_game()
        return record

    def saved_game_or_deal(self, deal: Record) -> Record:
        """Give the saved game that won this deal, or else the latest on it, or else the deal."""
        from scorpion_cli.storage.tries import try_to_go_back_to

        path = try_to_go_back_to(Game(deal))
        if path is None:
            return deal
        as_stated = Reading(None, None, None, notice, warn)
        self.source, record = Inputs([path], as_stated).one_game()
        return record

    def is_all_of(self, path: str, record: Record) -> bool:
        """Whether the record is all of this file, read with the rules that the file states."""
        if not self.source.is_file(path) or self.source.is_overridden or record.origin.fault:
            return False
        if not self.inputs.numbers:
            # Without `--game`, a file of several games would have been refused.
            return True
        games = Source(path, self.inputs.reading.quietly()).games()
        return sum(1 for _game in games) == 1


SessionOptions = Annotated[Setup, made_by(Setup)]
