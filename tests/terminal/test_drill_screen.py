"""Drills on a terminal of 80 by 24."""

import re

from scorpion_cli.storage.saved import saved_games
from tests.games import BLUNDER, played, put, record_text

LIT = "ffaf00"
ONE_SLIP = f"{played(BLUNDER[:5], 5).position.line}\n9d-4\n"
ONE_CHAIN = f"{played('5h-3 9h-3 Jc-5 7d-3'.split(), 5).position.line}\nKd-6\n"


def press(game, keys, words):
    game.press(keys)
    return game.shows(words)


def in_one_line(screen):
    return " ".join(screen.split())


def test_a_newcomer_is_taken_through_a_chain_and_then_grows(terminal, scorpion, golden):
    lines = scorpion("drill --seed 1 --count 3 --json", "skip\n" * 3).objects
    plans = [line["skipped"] for line in lines[1:]]
    game = terminal("drill --seed 1")
    assert game.prompts("and its column") == golden
    assert f"Type {plans[0][1]}." in in_one_line(game.enter(plans[0][0], "> 9♦"))
    press(game, f"{plans[0][1]}\r", "right: 1")
    for number, plan in enumerate(plans[1:], 2):
        assert "Play the chain of 2 moves" in game.enter("", f"Exercise {number} of 5")
        screen = press(game, f"{' '.join(plan)}\r", f"right: {number}")
    assert "your length: 3" in screen and "wins about 58%" in in_one_line(screen)
    game.enter("", "Play the chain of 3 moves")
    assert game.end("quit\r") == 0
    assert b"You got 3 of 3 exercises right" in game.raw
    assert scorpion("stats --progress --json").last["progress"]["length"] == 3
    assert list(saved_games(print)) == []


def test_a_miss_stops_the_exercise_and_can_be_stepped_through_and_tried_again(terminal):
    game = terminal(f"drill {put('a.sco', ONE_CHAIN)}")
    game.prompts("Play the best plan")
    game.enter("chains", "A drill does not take that")
    game.enter("Ks-6", "is a step of a chain")
    game.enter("undo", "Play the best plan")
    game.enter("2c-1", "no step of the chain")
    screen = press(game, "9d-4\r", "t: try again")
    assert "9d-4?! is a slip" in screen and "comes back tomorrow" in screen
    assert "[Kc-6] Qh-5" in press(game, "v\r", "the better plan, move 1 of 2")
    press(game, "\x1b", "t: try again")
    assert "2♣*" in game.enter("t", "Play the best plan")
    game.enter("Kc-6 Qh-5", "Qh-5 is a step of a chain")
    screen = press(game, "10d-6\r", "Correct")
    assert "right: 0" in screen and "Last time you played Kd-6" in screen
    assert "2♣*" in press(game, "why\r", "The answer is Kc-6 Qh-5 10d-6")
    assert game.end("\r") == 0
    assert b"You got 0 of 1 exercise right" in game.raw


def test_a_hint_lights_one_link_and_skip_the_whole_chain(terminal):
    game = terminal(f"drill {put('a.sco', ONE_CHAIN)}")
    game.prompts("Play the best plan")
    game.enter("why", "give one first")
    assert "is missed" in game.enter("hint", "The 10♦ needs the J♦")
    assert [game.cell_of(card).bg == LIT for card in ("10♦", "J♦", "K♣")] == [1, 1, 0]
    press(game, "skip\r", "The answer is Kc-6 Qh-5 10d-6.")
    game.shows("v: the better plan")
    assert game.cell_of("K♣").bg == LIT
    press(game, "why\r", "gives up")


def test_a_miss_comes_back_on_the_next_calendar_day(terminal):
    put("home/a.sco", ONE_SLIP)

    def drill(zone, answer):
        game = terminal("drill --count 1", TZ=zone)
        source = re.search(r"1 of 1: (.*?)   ", game.prompts("skip   undo"))[1]
        assert game.end(f"{answer}\rquit\r") == 0
        return source

    # The second zone is always a day ahead of the first.
    assert drill("WEST+12", "9d") == "a game of yours, move 1"
    assert drill("EAST-12", "5h") == "missed yesterday"


def test_a_position_that_was_right_is_not_asked_again(terminal, scorpion):
    put("home/a.sco", record_text(BLUNDER[:6], 5, "date: 2026-12-24\n"))
    game = terminal("drill")
    game.prompts("your game of 24 December, move 4")
    game.enter("skip\r", "your game of 24 December, move 6")
    game.click("5♥")
    assert "Correct. 5h-6: it turns up a card" in game.shows("right: 1")
    assert game.end("quit\r") == 0
    states = scorpion("drill --json --count 2", "skip").objects[:2]
    sources = [each["source"] for each in states]
    assert sources == ["your game of 24 December, move 4", "from a new deal"]


def test_a_bad_file_is_told_of_before_the_screen_opens(terminal):
    good = put("a.sco", record_text(BLUNDER[:6], 5))
    bad = put("b.sco", record_text(["Kh-1"]))
    game = terminal(f"drill {good} {bad}")
    game.prompts("Exercise 1 of 5")
    assert game.raw.index(b"b.sco") < game.raw.index(b"\x1b[?1049h")


def test_a_damaged_store_is_told_of_once_the_screen_is_gone(terminal):
    put("home/a.sco", ONE_SLIP)
    store = put("home/training.sqlite", "damaged" * 99)
    game = terminal("drill --count 1")
    game.prompts("Play the best plan")
    assert game.end("5h\r\r") == 0
    assert game.raw.index(b"is left as it is") > game.raw.rindex(b"\x1b[?1049l")
    assert store.read_text("utf-8") == "damaged" * 99


def test_a_key_that_needs_enter_says_so_and_escape_clears_it(terminal):
    game = terminal(f"drill {put('a.sco', ONE_SLIP)}")
    game.enter("help", "Press Enter")
    game.enter("", "Play the best plan")
    press(game, "9d\r", "v: the better plan")
    press(game, "v", "> v   now press Enter")
    press(game, "\x1b", "v: the better plan")
    assert "Right: next" not in press(game, "v\r", "Next comes 5h-6")
