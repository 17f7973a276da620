"""The real program on a terminal of 80 by 24."""

import os
import re
import signal

import pytest

from notation.moves import DEAL
from notation.syntax.tokenizer import read_move
from scorpion_cli.advice.sure_win import sure_win
from scorpion_cli.engine.position import pressing_moves
from scorpion_cli.storage.saved import saved_games
from tests.games import (
    BLUNDER,
    LONGEST_COLUMN,
    LOSS,
    WIN,
    layout_text,
    played,
    put,
    record_text,
    run,
)
from tests.programs import SCORPION

CTRL_C, CTRL_D, UP, RIGHT, LEFT = "\x03", "\x04", "\x1b[A", "\x1b[C", "\x1b[D"


def still(screen):
    """Without the clock."""
    return re.sub(r"\d+:\d\d|\d+ s!", "TIME", screen)


def test_the_opening(terminal, golden):
    game = terminal("play --seed 42")
    screen = game.prompts("Tab shows")
    assert re.findall(r"\w+[♣♦♥♠](?=\*)", screen) == ["2♦", "3♥", "5♦"]
    assert "won" not in screen
    assert len({game.cell_of(suit).fg for suit in "♣♦♥♠"}) == 4
    assert still(screen) == golden


def test_the_longest_column(terminal, golden):
    put("a.yaml", layout_text(LONGEST_COLUMN))
    game = terminal("play a.yaml")
    screen = game.prompts("Tab shows")
    game.press("open 1\r")
    signs = str.maketrans("cdh", "♣♦♥")
    assert " ".join(LONGEST_COLUMN[0].split()[:20]).translate(signs) in game.prompts("column 1: ")
    assert still(screen) == golden


def test_a_refusal_is_just_a_message(terminal, golden):
    game = terminal("play --seed 42")
    game.prompts("Tab shows")
    game.enter("2d 3d", "2d-7 played")
    assert still(game.enter("3h-2", "3♥ needs the 4♥")) == golden
    assert "move 2" in game.enter("3h", "3h-6 played")
    assert "move 1" in game.enter("u", "Took back")
    assert game.end("q\r") == 0


def test_a_win(terminal, golden, scorpion):
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    screen = game.enter(" ".join(WIN), "You won, in 52 moves and")
    assert still(screen) == golden
    assert scorpion("stats --json").objects[0]["won"] == 1


def test_a_loss_says_what_lost_it_and_a_win_after_it_had_help(terminal, golden, scorpion):
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    assert still(game.enter(" ".join(BLUNDER), "see your slips")) == golden
    assert game.enter("why", "for the proof").count("It was a mistake") == 1
    assert "move 5" in game.enter("undo 16", "Took back")
    rest = scorpion("solve - --format moves", record_text(BLUNDER[:5], 5)).out
    game.enter(" ".join(rest.split()), "You had help")
    stats = scorpion("stats --json").objects[0]
    assert (stats["won"], stats["won_with_help"], stats["lost"]) == (0, 1, 1)


def test_the_stock_and_a_deal_that_could_not_be_won(terminal):
    game = terminal("play --seed 42")
    game.prompts("Tab shows")
    game.enter(" ".join(LOSS[:11]), "Only the stock is left")
    assert "restart" in game.enter(" ".join(LOSS[11:]), "It was the deal")
    assert "move 0" in game.enter("new", "it can be won")


def test_tab_offers_every_move_and_up_the_history(terminal):
    put("a.sco", record_text(WIN[:2], 5))
    game = terminal("play a.sco")
    game.prompts("Going on")
    game.press("\t")
    game.until(lambda: all(move in game.text for move in ("Jc-5", "2c-1", "Kh-6", "Kd-6")))
    game.press("und\t")
    game.shows("> undo")
    game.enter("", "move 1")
    game.press(UP)
    game.shows("> undo")


def test_a_long_text_is_shown_a_page_at_a_time(terminal):
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    assert game.enter("rules", "Enter for more").startswith("SCORPION")
    game.enter("9h-1", "9h-1 played")


@pytest.mark.parametrize(("keys", "status"), [(CTRL_C, 130), (CTRL_D, 0)], ids=["C", "D"])
def test_leaving_says_how_to_resume(terminal, keys, status):
    game = terminal("play --seed 42")
    game.prompts("Tab shows")
    game.enter("2d", "played")
    assert game.end(keys) == status
    assert game.raw.endswith(b": scorpion play --resume\r\n")


def test_off_the_path_the_command_to_resume_is_spelled_out(terminal):
    game = terminal("play --seed 42", PATH="")
    game.prompts("Tab shows")
    game.enter("2d", "played")
    game.end(CTRL_D)
    assert f"{SCORPION} play --resume".encode() in game.raw


def test_a_killed_game_is_resumed_in_its_own_file(terminal, scorpion):
    game = terminal("play --seed 42")
    game.prompts("Tab shows")
    game.enter("2d", "played")
    game.send_signal(signal.SIGKILL)
    again = terminal("play --resume")
    again.prompts("move 1")
    again.enter("5d", "move 2")
    assert [each["moves_made"] for each in scorpion("validate home --json").objects] == [2]


def test_a_folder_that_cannot_be_written_is_a_warning(terminal):
    put("home", "a file in the way")
    game = terminal("play --seed 42")
    game.prompts("Tab shows")
    game.enter("2d", "not saved")
    assert "not saved" not in game.enter("5d", "5d-2 played")
    assert game.end(CTRL_D) == 0


@pytest.mark.parametrize(
    ("flag", "env", "sign"),
    [
        ("--ascii", {}, "5d*"),
        ("", {"NO_COLOR": "1"}, "5♦*"),
        ("", {"TERM": "dumb"}, "5d*"),
        ("", {"LC_ALL": "C"}, "5d*"),
    ],
    ids=["ascii", "no colour", "dumb", "C locale"],
)
def test_plainer_terminals_keep_every_sign(terminal, flag, env, sign):
    game = terminal(f"play --seed 42 {flag}", **env)
    game.prompts("Tab shows")
    screen = game.enter("2d", "played")
    assert sign in screen
    assert screen.isascii() == sign.isascii()
    assert (b"38;5;" in game.raw) == (not env or "LC_ALL" in env)
    assert (b"\x1b" in game.raw) == ("TERM" not in env)


def test_a_dumb_terminal_steps_through_a_game_without_escape_codes(terminal):
    put("a.sco", record_text(LOSS))
    game = terminal("replay a.sco --step", TERM="dumb")
    game.shows("q: quit")
    assert game.end("\rq\r") == 0
    assert (b"move 1 of" in game.raw, b"\x1b" in game.raw) == (True, False)


def numbers_line(game):
    return next(
        line for line in game.screen.display if line.split()[:3] == ["1", "2", "3"]
    ).rstrip()


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)], ids=str)
def test_the_board_fills_the_window_and_the_columns_never_move(terminal, size):
    game = terminal("play --seed 5", size=size)
    game.prompts("Tab shows")
    numbers = numbers_line(game)
    assert size[0] * 0.8 < len(numbers) <= size[0]
    for number in range(5, 50, 5):
        screen = game.enter(" ".join(WIN[number - 5 : number]), f"move {number} ")
        assert (numbers_line(game), screen.count("\n"), screen[:6]) == (numbers, size[1], "Deal 5")


def test_a_resize_redraws_the_board(terminal):
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    game.resize(120, 40)
    game.until(lambda: game.text.count("\n") == 40 and len(numbers_line(game)) > 100)


def test_a_click_plays_a_card_or_picks_it_up(terminal):
    put("a.yaml", layout_text([f"Ah {run('Kh', '5h')}", "4h", "2h 3h"], variant="easy"))
    game = terminal("play a.yaml")
    game.prompts("Tab shows")
    game.click("4♥")
    game.prompts("4♥ is picked up")
    game.click("5♥")
    game.prompts("4h-1 played")
    other = terminal("play --seed 42")
    other.prompts("Tab shows")
    other.click("2♦")
    other.prompts("2d-7 played")


def test_deal_5_is_won_in_110_keystrokes(terminal):
    position, keys = played([], 5).position, ""
    for move in map(read_move, WIN):
        if sure_win(position):
            break
        rivals = [each for each in pressing_moves(position) if each.column == move.column]
        keys += f"{move.column if rivals == [move] else 'd' if move == DEAL else move.card}\r"
        position = position.play(move).position
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    game.press(keys)
    game.prompts("type finish")
    assert "Wins in a row: 1" in game.enter("f", "You won")
    assert len(keys) + 2 <= 110


def test_finish_is_refused_while_the_game_could_be_lost(terminal):
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    assert "move 0" in game.enter("finish", "not yet certain")


def test_enter_takes_the_hint_and_the_prompt_has_its_own_commands(terminal):
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    assert "9h-1" in game.enter("moves", "Builds: ")
    game.enter("why", "So play")
    game.enter("", "move 1 ")
    game.until(lambda: "Enter plays" not in game.text)
    game.enter("games", "@1")
    game.enter("stats", "top score")
    assert "hard" in game.enter("new hard", "A new deal").splitlines()[0]


def test_only_a_picked_deal_has_a_level_and_only_another_has_its_chance_told(terminal):
    game = terminal("play --seed 42")
    assert game.prompts("was not checked").startswith("Deal 42   ")
    assert "the plan 3h-6 6d-1" in game.enter("hint", "such tables")
    assert "%" not in game.enter("why", "No slip: ")
    heading = game.enter("new gentle hard", "it can be won").splitlines()[0]
    assert re.match(r"Deal \d+, level: gentle, rules: hard  ", heading)
    assert "such table" not in game.enter("hint", "Enter plays")


def test_why_gives_the_cause_of_a_loss_and_then_its_proof(terminal):
    game = terminal(f"play {put('a.sco', record_text(BLUNDER, 5))}")
    game.prompts("the game is lost")
    assert "for example" not in game.enter("why", "in the tail of")
    game.enter("why", "for example")


def test_russian_and_the_wrong_keyboard_layout(terminal, golden):
    game = terminal("play --seed 42", LANG="ru_RU.UTF-8")
    assert still(game.prompts("Tab")) == golden
    game.enter("2в-7", "2♦-7")
    game.enter("гтвщ", "ход 0")
    game.enter("2б", "ход 1")
    game.enter("отмена", "ход 0")
    game.enter("9ч", "9♥ кладут на 10♥")
    assert "вариант: упрощённый" in game.enter("новая упрощённый", "Новый расклад")
    assert game.end("выход\r") == 0


def test_the_coach_asks_for_the_table_and_each_card_and_can_be_resumed(terminal, scorpion):
    game = terminal("coach")
    for number, row in enumerate(zip(*played([], 5).position.masked().columns, strict=True), 1):
        game.shows(f"Row {number}")
        game.press(" ".join(row) + "\r")
    game.shows("Press Enter if that is right")
    game.enter("", "Enter plays")
    game.enter("5h-3", "Which card did 5h-3 turn up in column 1?")
    game.press("3\t")
    game.until(
        lambda: all(card in game.text for card in ("3c", "3d", "3s")) and "3h" not in game.text
    )
    game.press("\x15")
    game.enter("3c", "5h-3 turns up 3♣")
    assert game.end("q\r") == 0
    assert b"coach --resume" in game.raw
    terminal("coach --resume").prompts("move 1")
    assert scorpion("review --json").last["moves"][0]["keeps"] > 0


def test_the_last_unknown_card_is_confirmed(terminal):
    put("a.yaml", layout_text([run("Kh", "3h"), "(??) 2h"]))
    game = terminal("coach a.yaml")
    game.prompts("Enter plays 2h-1")
    game.enter("", "can only turn up the A♥")
    game.enter("", "2h-1 turns up A♥")


def test_stepping_through_a_game(terminal):
    put("a.sco", record_text(LOSS).replace("5d-2", "5d-2 # [bold]frees the 2s"))
    game = terminal("replay a.sco --step")
    game.shows("q: quit")
    for keys, words in [(RIGHT + " ", "# [bold]frees the 2s"), (LEFT, "move 1 of"), ("G", "lost")]:
        game.press(keys)
        game.until(lambda words=words: words in game.text and "q: quit" in game.text)
    assert game.end("q") == 0


def test_a_film_shows_every_move(terminal):
    put("a.sco", record_text(LOSS))
    game = terminal("replay a.sco --delay 0.01")
    assert game.end() == 0
    assert re.findall(rb"move (\d+) of 14", game.raw) == [b"%d" % n for n in range(15)]


def test_long_work_shows_its_progress(terminal):
    game = terminal("survey --seeds 1..9000000 --jobs 1")
    game.shows("of 9,000,000 deals")
    assert game.end(CTRL_C) == 130


def test_a_win_is_not_changed_by_going_back_to_it(terminal, scorpion):
    path = put("home/0.sco", record_text(WIN, 5))
    game = terminal("play --resume --reveal")
    game.prompts("This game is over")
    game.enter("restart, 9h-1", "9h-1 played")
    game.end(CTRL_D)
    assert path.read_bytes().decode() == record_text(WIN, 5)
    stats = scorpion("stats --json").objects[0]
    assert (stats["won"], stats["played"], len(os.listdir("home"))) == (1, 1, 2)


def test_two_terminals_on_one_game_keep_both_lines(terminal):
    put("home/a.sco", record_text(LOSS[:1]))
    games = [terminal("play --resume"), terminal("play @1")]
    for game in games:
        game.prompts("Going on")
    for game, move in zip(games, ("5d-2", "3h-6"), strict=True):
        game.enter(move, "played")
    assert sorted(str(each.game.moves[1]) for each in saved_games(print)) == ["3h-6", "5d-2"]


@pytest.mark.parametrize("sign", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_gives_the_terminal_its_echo_back(terminal, sign):
    # A forked program would run no exit handlers, and any setting starts it afresh.
    game = terminal("play --seed 42", TERM="xterm-256color")
    game.prompts("Tab shows")
    assert not game.echoes
    game.send_signal(sign)
    assert (game.end(), game.echoes) == (-sign, True)


@pytest.mark.parametrize(
    "call", ["review a --format sco", "solve a", "fmt -", "play a --record /dev/tty -q"]
)
def test_a_files_escape_codes_do_not_reach_the_terminal(terminal, call):
    put("a", record_text(["2d-7  # \x1b]0;title\x07\x9b"]))
    game = terminal(call)
    if call == "fmt -":
        game.stop_echo()
        game.press("seed: 42 # \x1b]0;title\x07\r")
    game.end(CTRL_D)
    assert b"\\x1b]0;title\\x07" in game.raw
    assert b"\x1b]" not in game.raw


def test_leaving_an_idle_terminal_saves_nothing_anew(terminal):
    idle = terminal("play --seed 42")
    idle.prompts("Tab shows")
    idle.enter(LOSS[0], "played")
    other = terminal("play --resume")
    other.prompts("Going on")
    other.enter(" ".join(LOSS[1:]), "lost")
    assert idle.end(CTRL_D) == 0
    assert [each.game.status for each in saved_games(print)] == ["lost"]


def test_ten_columns_fit(terminal, golden):
    screen = terminal("play --seed 42 --variant three-blind-mice").prompts("Tab shows")
    assert "reserve: A♥ Q♣" in screen
    assert still(screen) == golden


def test_stepping_into_a_variation_and_back(terminal):
    put("a.sco", record_text(["2d-7", "5d-2? (3h-6! 5d-2 (8h-4)) (8h-4)", "8h-4"]))
    game = terminal("replay a.sco --step --at 2")
    for keys, words in [
        ("", "In its place: 3h-6! or 8h-4"),
        ("v", "variation, move 2 of 3"),
        (RIGHT + "v", "\n8h-4\n"),
        ("mm", "5d-2?"),
        ("vv", "variation, move 2 of 2"),
        (LEFT, "Deal 42   move 2 of 3"),
    ]:
        game.press(keys)
        game.until(lambda words=words: words in game.text and "q: quit" in game.text)
    assert "variation" not in game.shows("5d-2?")
    assert game.end("q") == 0


def test_the_list_of_games_fits_the_window(terminal):
    put(f"{'folder/' * 12}a.sco", record_text(LOSS, header=f"player: {'名前' * 40}\n"))
    game = terminal("games folder")
    assert game.end() == 0
    _, row = game.text.splitlines()
    assert row.startswith("…")
    assert "a.sco" in row
    assert "lost" in row


def test_a_game_that_the_face_up_cards_prove_dead_is_said_to_be_so_once(terminal):
    put("a.yaml", layout_text([f"{run('Kh', '3h')} Ah 2h", run("Ks", "4s"), "3s", "2s", "As"]))
    game = terminal("play a.yaml")
    assert "cannot be won any more" in game.prompts("No choice of yours")
    assert "cannot be won" not in game.enter("3s", "3s-2 played")


def test_a_loss_that_only_the_hidden_cards_show_is_not_told(terminal):
    put("a.sco", record_text(BLUNDER[:6], 5))
    assert "cannot be won" not in terminal("play a.sco").prompts("Going on")


def test_review_shows_the_board_and_a_summary(terminal, golden):
    put("a.sco", record_text(BLUNDER[:6], 5))
    game = terminal("review a.sco")
    game.screen.resize(40, 80)
    assert game.end() == 0
    assert "scorpion: " not in game.text
    assert game.text[game.text.index("Deal 5") :] == golden


def test_a_win_says_how_it_counts(terminal):
    put("home/0.sco", record_text(WIN[:1], 5))
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    game.enter(" ".join(WIN), "played this deal before")
    game.enter("new 5; " + " ".join(WIN), "won this deal before")
