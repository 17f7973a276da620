import pytest

from notation.language import set_language
from notation.syntax.tokens import Command, read_line
from scorpion_cli import Game, Position
from scorpion_cli.advice import hints
from scorpion_cli.play.actions import COMMANDS, Group, actions_of, command_words, read_typed
from scorpion_cli.play.session import Session
from scorpion_cli.render import replies
from scorpion_cli.storage.recorder import Recorder, SizeBudget


def counted(monkeypatch, owner, name):
    calls, function = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or function(*given))
    return calls


@pytest.mark.parametrize("is_masked", [False, True])
def test_a_typed_move_is_played_once(monkeypatch, is_masked):
    start = Game.from_seed(42).position
    session = Session(Game.from_position(start.masked() if is_masked else start))
    session.open([Recorder("a.sco", None, print).hear], SizeBudget().admit)
    plays = counted(monkeypatch, Position, "play")
    for action, _ in actions_of(read_line("2d-7! 5d-2 # so")):
        session.do(action)
    assert len(plays) == session.game.moves_made == 2


def test_a_hint_is_worked_out_once_for_a_position(monkeypatch):
    session, calls = Session(Game.from_seed(42)), counted(monkeypatch, hints, "hint")
    session.do(Command("hint"))
    first = session.hinted().advice.move
    session.game.play(first)
    assert (session.hinted().advice.move != first, len(calls)) == (True, 2)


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
            replies.help_in_play(list(COMMANDS.values()))
            if is_piped
            else replies.help_at_the_prompt(list(COMMANDS.values()))
        )
