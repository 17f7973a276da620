"""A loop over games that writes an output, and refuses to lose games by overwriting an input.

`games a.sco --sort moves -o a.sco --force` may replace its own input, since it writes the same
games back. `solve a.sco --at 5 -o a.sco --force` may not if a game there has more than five
moves, since the later ones would be lost.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from notation.exceptions import bad_call, bad_file
from notation.language import _
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.source import Source
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.game_flow import Flow
from scorpion_cli.console.output import Status
from scorpion_cli.engine.game import Game
from scorpion_cli.storage.files import claim
from scorpion_cli.storage.stamps import identity


class OutputFlow(Flow):
    """An output that would destroy input is refused at once, before any game is worked on."""

    def __init__(self, inputs: Inputs, output: Destination, at: int | None = None) -> None:
        """`at` is the value of `--at`. A command whose purpose is to cut games short omits it."""
        super().__init__(replace(inputs, output=output.path), output.as_json)
        self.output = output
        # This is the input that the output is to replace, if there is one.
        self._replaced: Source | None = None
        if not (output.path and output.seen):
            return
        if output.format != "sco" and identity(output.path) in inputs.file_identities():
            message = _("{file} is being read, so only its games may replace it", file=output.path)
            raise bad_call(message, _("name another file, or add --format sco"))
        if inputs.finds_under_a_folder(output.path):
            message = _("{file} is in a folder that is being read", file=output.path)
            raise bad_call(message, _("name a file outside that folder"))
        claim(output.path, output.force)
        inputs.refuse_a_missing_path()
        if inputs.named_source(output.path):
            # The file is read again for the work itself, which gives its notices.
            self._replaced = Source(output.path, inputs.reading.quietly())
            self._check_whole(self._replaced, at)

    def write(self, texts: Iterable[str], is_slow: bool = False) -> Status:
        """Write the texts, and give the status. With `is_slow`, a new file gets each at once."""

        def unless_a_game_is_lost() -> Iterator[str]:
            yield from texts
            self._refuse_if_a_game_is_lost()

        self.output.write(unless_a_game_is_lost(), as_they_come=is_slow and not self.output.seen)
        return self.status

    def _check_whole(self, source: Source, at: int | None) -> None:
        """Refuse to replace this file if it has a bad game, or `--game` or `--at` drops a part."""
        games = Inputs([], source.reading).games_of(source)
        lengths = [game.moves_made for game in self.results_of(games, Game.from_record)]
        self._refuse_if_a_game_is_lost()
        numbers = None if self.inputs.is_picking else self.inputs.numbers
        drops_games = numbers and not all(n in numbers for n in range(1, len(lengths) + 1))
        if drops_games or (at is not None and at < max(lengths)):
            file = source.name
            message = _("{file} is left as it is, since a part of it would be lost", file=file)
            raise bad_call(message, _("name another file"))

    def _refuse_if_a_game_is_lost(self) -> None:
        if self._replaced and self._replaced.identity in self.files_with_a_refusal:
            file = self._replaced.name
            message = _("{file} is left as it is, since a game in it was refused", file=file)
            raise bad_file(message, _("correct that game, or name another file"))
