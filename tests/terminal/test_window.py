"""The mouse, the window's size and the shell's keys."""

import time
from pathlib import Path

from scorpion_cli.storage.saved import saved_games
from tests.games import LONGEST_COLUMN, WIN, layout_text, played, put
from tests.lanes import read_downwards
from tests.programs import SCORPION


def opened(terminal, arguments, **env):
    game = terminal(f"play {arguments}", **env)
    game.prompts("Tab shows")
    return game


def test_a_drag_plays_the_card_dragged(terminal):
    game = opened(terminal, "--seed 2")
    game.click("6♦", dragged_to="7♦")
    assert "move 1 " in game.prompts("6d-")


def test_other_clicks_play_nothing(terminal):
    game = opened(terminal, "--seed 5", size=(100, 24))
    game.click("9♥", button=2)
    game.click("9♥", button=1)
    game.click("5♥", dragged_to="8♥")
    game.click("9♠", offset=13)  # right of column 7
    assert "move 0 " in game.enter("moves", "Builds:")
    game.click("5♥")
    column, row = game.place_of("5♥")
    game.press(f"\x1b[<0;{column + 1};{row + 1}M\x1b[<0;{column + 1};{row + 1}m")
    assert "move 1 " in game.prompts("5h-3 turns up")


def test_a_double_click_does_not_play_the_card_turned_up(terminal):
    put("a.yaml", layout_text(["Kh Qh Jh 10h 9h 8h 7h 6h 5h 4h", "(2h) 3h", "Ah"]))
    game = opened(terminal, "a.yaml")
    column, row = game.place_of("3♥")
    game.press(f"\x1b[<0;{column + 1};{row + 1}M\x1b[<0;{column + 1};{row + 1}m" * 2)
    assert "move 1 " in game.enter("moves", "Builds:")


def test_a_long_column_shows_every_card_and_each_can_be_clicked(terminal):
    moves = "4h-4 7s-3 As-2 8h-7 Ad-7"
    game = opened(terminal, "--seed 287")
    screen = game.enter(moves, "move 5 ")
    column = played(moves.split(), 287).position.columns[6]
    assert len(column) > 24 and "goes on at its top right" in screen
    assert read_downwards([line[66:] for line in screen.splitlines()[3:19]]) == list(column)
    put(
        "a.yaml",
        layout_text([" ".join(LONGEST_COLUMN[0].split()[:30]), "3c 2c Ac 3d 2d Ad 3h 2h Ah"]),
    )
    other = opened(terminal, "a.yaml")
    other.click("Q♥")
    other.prompts("Q♥ needs the K♥")


def test_exported_sizes_do_not_override_the_window(terminal):
    screen = opened(terminal, "--seed 5", COLUMNS="120", LINES="40").text
    assert "9♠" in screen and "Build each suit" in screen


def test_ctrl_z_stops_the_program_and_gives_the_screen_back(terminal):
    shell = terminal("--norc -i", program="bash", PS1="$ ")
    start = time.monotonic()
    shell.press(f"{SCORPION} play --seed 5\r")
    shell.prompts("Tab shows")
    shell.press("\x1a")
    shell.until(lambda: b"Stopped" in shell.raw)
    time.sleep(5)
    shell.raw = b""
    shell.press("fg\r")
    shell.until(lambda: b"Tab shows" in shell.raw)
    assert "^Z" not in shell.enter("9h", "9h-1 played")
    shell.press("q\r")
    shell.until(lambda: b"--resume" in shell.raw)
    (saved,) = saved_games(print)
    assert int(saved.game.header["seconds"]) <= time.monotonic() - start - 3  # the clock stood


def test_keys_typed_during_a_hint_wait_and_ctrl_c_stops_long_work(terminal):
    game = opened(terminal, "--seed 5 --stock-rule anytime")
    game.press("hint\r")
    game.until(lambda: b"nking..." in game.raw)
    game.enter("9h", "9h-1 played")
    game.press(" ".join(WIN[1:]) + "; review; save late.sco\r")
    game.shows("Judging the moves")
    assert game.end("\x03") == 130
    assert not Path("late.sco").exists()


def test_the_welcome_suggests_no_move_that_could_be_bad(terminal):
    screen = opened(terminal, "--seed 685838 --variant three-blind-mice").text
    assert "Try the" not in screen and "Those with a * can move" in screen


def test_the_list_in_language_counts(terminal):
    assert terminal("play --seed 5", LANGUAGE="uk:ru:en").shows("Расклад 5")
