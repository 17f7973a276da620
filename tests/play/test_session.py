import pytest

from notation import read_games
from notation.language import set_language
from notation.syntax.token_types import Command
from scorpion_cli import Game
from scorpion_cli.play import events
from scorpion_cli.play.coach import Coach
from scorpion_cli.play.session import Session, Settings
from scorpion_cli.prompt.commands import COMMANDS
from scorpion_cli.prompt.help import help_at_the_prompt, help_in_play
from scorpion_cli.prompt.prompt import Group
from scorpion_cli.prompt.typed_line import read_typed
from scorpion_cli.prompt.words import command_words
from scorpion_cli.storage.recorder import Recorder
from tests.games import written
from tests.prompts import SilentPrompt


@pytest.mark.parametrize("is_masked", [False, True])
def test_a_typed_move_is_made_told_and_recorded_once(is_masked):
    start = Game.from_seed(42).position
    game = Game.from_position(start.masked() if is_masked else start)
    session = (Coach if is_masked else Session)(game, Settings(is_written_down=True))
    told = []

    def hear(event):
        if isinstance(event, events.Changed):
            told.append((type(event), written(event.game.moves)))

    recorder = Recorder("a.sco", None, print)
    SilentPrompt(session, [recorder.hear, hear]).type("2d-7! 5d-2 # so")
    recorder.save()
    assert told == [(events.Moved, ["2d-7"]), (events.Moved, ["2d-7", "5d-2"])]
    assert [written(record.moves) for record in read_games("a.sco")] == [["2d-7", "5d-2"]]


def test_a_hint_is_worked_out_once_for_a_position():
    session = Session(Game.from_seed(42))
    heard = []
    session.open([heard.append])
    session.hint()
    first = session.hinted().advice
    assert first is heard[-1].advice
    session.game.play(first.move)
    assert session.hinted().advice.move != first.move


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_command_is_read_by_each_of_its_words_and_is_in_the_help(command):
    position = Game.from_seed(42).position
    for word in (command.name.upper(), command.russian, *command.short):
        assert read_typed(word, position) == [Command(command.name)]
    is_piped = command.group is not Group.TERMINAL
    assert (command.name in command_words(on_terminal=False)) == is_piped
    for language, word in (("en", command.name), ("ru", command.russian)):
        set_language(language)
        assert f" {word}" in (
            help_in_play(list(COMMANDS.values()))
            if is_piped
            else help_at_the_prompt(list(COMMANDS.values()))
        )
        prompt = SilentPrompt(Session(Game.from_seed(42)))
        prompt.type(f"help {word}")
        assert prompt.answers == [f"{word}: {command.help()}"]
