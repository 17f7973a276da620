"""The tutor, and what the screen says at a game's turning points."""

import os
import re
import stat

import pytest

from scorpion_cli.storage.saved import saved_games
from tests.games import BLUNDER, LOSS, played


def test_the_tutor_holds_a_bad_slip_back_once_and_drops_the_rest_of_its_line(terminal):
    game = terminal("play --seed 5 --tutor")
    game.prompts("tutor")
    game.press(" ".join(BLUNDER[:5]) + "\r")
    screen = game.shows("x: what goes wrong")
    assert (
        "Kc-6 is held back, since it gives up about a quarter" in screen
        and "Column 3 had the chain" in screen
    )
    assert "move 3 " in screen
    game.enter("Kc", "move 4 ")
    game.enter("tutor", "The tutor is off")
    game.enter(" ".join(BLUNDER[4:6]), "move 6 ")
    game.enter("undo; tutor", "The tutor is on")
    game.press(f"{BLUNDER[5]}\r")
    game.shows("9d-4 is held back")
    assert game.end("quit\r") == 0
    assert [each.game.header["hints"] for each in saved_games(print)] == ["2"]
    assert stat.S_IMODE(os.stat("home").st_mode) == 0o700


def test_the_tutor_needs_a_terminal(scorpion):
    assert "needs a terminal" in scorpion("play --seed 5 --tutor", status=2).err


def test_whenever_only_the_stock_is_left_enter_deals_it(terminal):
    game = terminal("play --seed 42")
    game.prompts("Tab shows")
    game.enter(" ".join(LOSS[:11]), "Only the stock is left")
    game.enter("undo", "Tab shows")
    game.enter(LOSS[10], "Only the stock is left")
    screen = game.enter("", "cannot be won any more")
    (back,) = re.findall(r"undo (\d+) to return to your last choice", screen)
    assert "It counts as lost" in screen.replace("\n", " ")
    assert len(played(LOSS[: 12 - int(back)]).position.legal_moves) > 1


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("help solve", "look at the hidden cards"),
        ("? h", "face-up cards alone"),
        ("help dael", "no command 'dael'"),
    ],
)
def test_help_explains_a_command_and_does_not_run_it(terminal, typed, words):
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    assert "Enter plays" not in game.enter(typed, words)


def test_easy_has_a_line_on_its_rule_and_no_level(terminal):
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    screen = game.enter("new easy", "A new deal")
    assert re.match(r"Deal \d+, rules: easy  ", screen)
    assert "any face-up card may go into an empty column" in screen
    assert "16 cards are dealt face down, and not 12" in game.enter("new hard 5", "rules: hard")


def test_the_coach_asks_its_question_once(terminal):
    game = terminal(f"coach {played([], 5).position.masked().line}")
    game.prompts("Enter plays")
    assert game.enter("5h-3", "Which card").count("Which card") == 1
