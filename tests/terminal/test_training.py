"""Drills that remember, the tutor, and what the screen says at a game's turning points."""

import os
import re
import stat

import pytest

from scorpion_cli.storage.saved import saved_games
from tests.games import BLUNDER, LOSS, played, put, record_text

HOUR, DAY = 3600, 24 * 3600
ONE_SLIP = f"{played(BLUNDER[:5], 5).position.line}\n9d-4\n"
CLOCK = "import os, time; now = time.time; time.time = lambda: now() + float(os.environ['LATER'])"


def test_a_missed_position_comes_back_after_a_day_and_after_a_week(terminal, scorpion):
    put("home/a.sco", ONE_SLIP)
    put("clock/sitecustomize.py", CLOCK)

    def drill(later, answer=None):
        game = terminal("drill --count 1", PYTHONPATH="clock", LATER=str(later))
        source = re.search(r"1 of 1: (.*?)   ", game.prompts("Which move"))[1]
        if answer:
            game.press(f"{answer}\r5h\r")  # the second is no first answer
            game.shows("Correct")
        assert game.end("quit\r") == 0
        return source

    assert drill(0, "9d") == "a game of yours, move 1"
    assert drill(DAY - HOUR) == "from a new deal"
    assert drill(DAY + HOUR, "5h") == "missed yesterday"
    assert drill(7 * DAY - HOUR) == "from a new deal"
    assert drill(7 * DAY + HOUR, "5h") == "missed last week"
    assert drill(99 * DAY) == "from a new deal"
    progress = scorpion("stats --progress --json").last["progress"]
    assert (progress["answered"], progress["right"]) == (1, 0)


def test_a_right_answer_gets_its_reason_and_its_lines_and_is_not_asked_again(terminal, scorpion):
    put("home/a.sco", record_text(BLUNDER[:6], 5, "date: 2026-12-24\n"))
    game = terminal("drill")
    game.prompts("your game of 24 December, move 4")
    game.enter("why", "give one first")
    game.enter("skip", "your game of 24 December, move 6")
    game.press("5h\r")
    screen = game.shows("x: what goes wrong")
    assert "Correct. 5h-6: it turns up a card" in screen and "slip to avoid: Column 4 had" in screen
    game.press("x\r")
    assert "[9d-4]" in game.shows("what goes wrong, move 1 of 1")
    game.press("v\r")
    game.shows("Next comes 5h-6")
    game.press("why\r")
    game.shows("9d-4 gives up about a third")
    assert game.end("quit\r") == 0
    states = scorpion("drill --json --count 2", "skip").objects[:2]
    assert [each["source"] for each in states] == [
        "your game of 24 December, move 4",
        "from a new deal",
    ]


def test_a_damaged_store_is_told_of_once_the_screen_is_gone(terminal):
    put("home/a.sco", ONE_SLIP)
    store = put("home/training.sqlite", "damaged" * 99)
    game = terminal("drill --count 1")
    game.prompts("Which move")
    assert game.end("5h\r\r") == 0
    assert game.raw.index(b"is left as it is") > game.raw.rindex(b"\x1b[?1049l")
    assert store.read_text("utf-8") == "damaged" * 99


def test_the_tutor_holds_a_bad_slip_back_once_and_drops_the_rest_of_its_line(terminal):
    game = terminal("play --seed 5 --tutor")
    game.prompts("tutor")
    game.press(" ".join(BLUNDER[:5]) + "\r")
    screen = game.shows("x: what goes wrong")
    assert "Kc-6 is held back" in screen and "Column 3 had the chain" in screen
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


def test_the_heading_tells_the_level_from_the_rules(terminal):
    game = terminal("play --seed 5 --variant easy")
    game.prompts("Deal 5, rules: easy")
    assert re.match(r"Deal \d+, level: gentle, rules: easy", game.enter("new gentle", "A new deal"))


def test_the_coach_asks_its_question_once(terminal):
    game = terminal(f"coach {played([], 5).position.masked().line}")
    game.prompts("Enter plays")
    assert game.enter("5h-3", "Which card").count("Which card") == 1


def test_a_key_that_needs_enter_says_so_and_escape_clears_it(terminal):
    game = terminal(f"drill {put('a.sco', ONE_SLIP)}")
    game.enter("help", "Press Enter")
    game.enter("", "Which move keeps")
    game.press("9d\r")
    game.shows("x: what goes wrong")
    game.press("v")
    game.shows("> v   now press Enter")
    game.press("\x1b")
    game.shows("> x: what goes wrong")
    game.press("v\r")
    assert "Right: next" not in game.shows("Next comes 5h-6")
