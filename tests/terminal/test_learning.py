"""The review screen and resigning, through a terminal of 80 by 24."""

import pytest

from scorpion_cli.storage.saved import saved_games
from tests.games import BLUNDER, LOSS, WIN, played, put, record_text

ESCAPE, RIGHT = "\x1b", "\x1b[C"
LIT = "ffaf00"


def press(game, keys, words):
    game.press(keys)
    return game.shows(words)


def test_a_slip_is_found_tried_again_graded_and_played_on_from(terminal, golden):
    game = terminal(f"play {put('a.sco', record_text(BLUNDER[:7], 5))}")
    game.prompts("Going on")
    # What is typed meanwhile is neither echoed nor taken.
    game.press("review\r")
    game.until(lambda: b"nking..." in game.raw)
    screen = press(game, "7h\rw", "w: the win")
    assert "Move 6 was 9d-4?" in screen and "Now the J♦ lies" in screen
    assert [game.cell_of(card).bg == LIT for card in ("9♦", "J♦", "10♦", "6♠")] == [1, 1, 1, 0]
    assert screen == golden
    press(game, "\t", "Move 4 was Kc-6?")
    press(game, "\t\r", "Another try at move 6")
    press(game, ESCAPE, "Move 6 was")
    press(game, "\r", "Another try at move 6")
    game.enter("9d-1", "already")
    press(game, "9d\r", "is a slip")
    press(game, "t\r5h\r", "Correct")
    assert "x: " not in press(game, "\r", "w: the win")
    assert "[Kc-6]" in press(game, "\tx\r", "what goes wrong, move 1 of")
    assert game.cell_of("K♠").bg == LIT
    press(game, "v\r", "the better plan, move")
    press(game, "w\r", "the win, move")
    press(game, "\x1b[F", "that is still hidden")
    press(game, ESCAPE, "Move 4 was")
    game.click("█")
    game.shows("Move 1 was")
    game.press(f"{RIGHT}c\r")
    assert "move 1 " in game.prompts("Took back 6 moves")
    game.enter("redo 6", "move 7 ")
    press(game, "undo 6; review\r", "Esc: back")
    game.enter("stats", "with help")
    press(game, "review\r", "Esc: back")
    assert game.end("quit\r") == 0


def test_the_russian_keys_of_the_review_fit(terminal):
    game = terminal(f"play {put('a.sco', record_text(BLUNDER[:7], 5))} --lang ru")
    game.prompts("Tab")
    assert "Esc: выйти" in press(game, "разбор\r", "c: играть дальше")


def test_stepping_through_a_reviewed_record_shows_one_note_and_opens_the_review(terminal, scorpion):
    put("a.sco", scorpion("review -", record_text(BLUNDER[:6], 5)).out)
    game = terminal("replay a.sco --step --at 6")
    assert game.shows("r: review").count("# ") == 1
    assert "play on" not in press(game, "к", "t: try again")
    press(game, ESCAPE, "r: review")
    assert game.end(ESCAPE) == 0


def test_the_solvers_win_is_stepped_through(terminal):
    game = terminal(f"play {put('a.sco', record_text(WIN[:-3], 5))}")
    game.prompts("Going on")
    assert "Ah-" not in game.enter("solve", "won in 3 moves. Enter steps")
    game.enter("\r\r", "You won")


@pytest.mark.parametrize("word", ["q", "выход"])
def test_quit_is_taken_even_while_a_review_is_worked_out(terminal, word):
    game = terminal(f"play {put('a.sco', record_text(BLUNDER[:7], 5))}")
    game.prompts("Going on")
    game.press("review\r")
    game.until(lambda: b"nking..." in game.raw)
    assert game.end(f"{word}\r") == 0


def test_resigning_ends_a_game_and_counts(terminal):
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    game.enter("solve", "Enter plays")
    assert "Enter plays" not in game.enter("resign", "You have resigned")
    game.enter("9h", "estart begins the deal again")
    game.enter(f"restart; {WIN[0]} {WIN[1]} undo; resign", "move 1 ")
    game.enter("redo", "no move is left")
    game.enter(WIN[1], "ndo goes back")
    screen = game.enter("stats", "classic 0%")
    assert "hard" not in screen
    game.enter("games", "resigned")
    assert game.end("q\r") == 0
    assert b"replay --step" in game.raw


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["C", "D"])
def test_leaving_a_game_that_is_proved_lost_resigns_it(terminal, key):
    game = terminal("play --seed 42")
    game.prompts("Tab shows")
    game.enter(" ".join(LOSS[:12]), "cannot be won any more")
    game.end(key)
    assert b"counts as lost" in game.raw
    assert [each.game.header["outcome"] for each in saved_games(print)] == ["resigned"]


def test_the_coach_offers_fix_and_only_what_works(terminal):
    game = terminal(f"coach {played([], 5).position.masked().line.replace('9d', '3c')}")
    game.prompts("Enter plays")
    game.enter("5h-3", "Which card")
    game.enter("3c", "type fix 3♣ and the real card")
    assert "Which card" in game.enter("fix 3c 9d", "entered as 3♣ is now 9♦")
    game.enter("3c", "5h-3 turns up 3♣")
    offered = game.enter("help", "fix OLD NEW").split()
    assert {"solve", "finish", "new"}.isdisjoint(offered)


def test_the_coach_says_a_proof_of_loss_once(terminal, scorpion):
    path = put("a.sco", record_text(LOSS[:12]))
    assert scorpion(f"coach {path}", LOSS[12]).out.count("prove the game lost") == 1
    game = terminal(f"coach {path}")
    game.prompts("cannot be won any more")
    screen = game.enter(LOSS[12], "played")
    assert "cannot be won" not in screen and "lost" not in screen


def test_a_typed_table_can_be_fixed_and_is_not_lost_without_a_move(terminal, scorpion):
    view = played([], 5).position.masked()
    game = terminal("coach")
    for row in zip(*view.columns, strict=True):
        game.press(" ".join(row).replace("9d", "9c") + "\r")
    game.enter("fix 9c 9d\r", "Enter plays")
    assert game.end("q\r") == 0
    assert b"scorpion coach --resume" in game.raw
    assert scorpion("export @1 --format line").out.strip() == view.line


def test_a_recorded_game_is_told_how_to_go_on_with_its_record(terminal, scorpion):
    game = terminal("play --seed 5 --record 'my game.sco'")
    game.prompts("Tab shows")
    assert game.end(f"{WIN[0]}\rq\r") == 0
    again = "play 'my game.sco' --record 'my game.sco'"
    assert again.encode() in game.raw
    scorpion(again, WIN[1])
    assert scorpion("validate 'my game.sco' --json").objects[0]["moves_made"] == 2


def test_chains_and_why_trace_backwards_and_light_the_cards(terminal):
    game = terminal(f"play {put('a.sco', record_text('5h-3 9h-3 Jc-5 7d-3'.split(), 5))}")
    game.prompts("Going on")
    game.enter("chains", "Kh-6 3c-5.")
    assert [game.cell_of(card).bg == LIT for card in ("3♣", "4♣", "K♥", "10♦")] == [1, 1, 1, 0]
    game.enter("", "Ks-6 10h-2 8d-5.")
    screen = game.enter("", "Qh-5 10d-6.")
    assert "Column 2 has no chain" in screen and "Enter shows" not in screen
    screen = game.enter("why", "9d-4 gives up about a")
    assert "The 10♦ needs the J♦, which is" in screen and game.cell_of("Q♥").bg == LIT
    assert game.end("quit\r") == 0
    assert [each.game.header["hints"] for each in saved_games()] == ["2"]


def test_a_review_is_of_the_game_as_it_stood_though_the_line_goes_on_to_undo(terminal):
    game = terminal(f"play {put('a.sco', record_text(BLUNDER[:6], 5))}")
    game.prompts("Going on")
    assert "Move 6 was 9d-4?" in press(game, "review undo 3\r", "Esc: back")
    assert "move 3 " in press(game, ESCAPE, "Took back")
    assert game.end("quit\r") == 0


@pytest.mark.parametrize("advice", ["hint", "chains", "why"])
def test_advice_goes_when_the_same_line_changes_the_table(terminal, advice):
    game = terminal(f"play {put('a.sco', record_text(BLUNDER[:3], 5))}")
    game.prompts("Going on")
    screen = game.enter(f"{advice} undo", "Took back")
    assert "Tab shows moves" in screen
    assert game.cell_of("10♦").bg != LIT
