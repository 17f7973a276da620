"""`fix` in the coach."""

import pytest

from notation import Card, format_game, read_games
from scorpion_cli import Game
from scorpion_cli.engine.correcting import swap_cards
from tests.games import WIN, layout_text, played, put, run, table, written

TRUE = played([], 5).position.masked().line


def mistyped(real, typed):
    return TRUE.replace(real, "@").replace(typed, real).replace("@", typed)


def coach(scorpion, line, *typed, status=0):
    call = f"coach {line} --json --record a.sco --keep-going --force"
    return scorpion(call, "\n".join(typed), status).objects[1:]


def games_kept(scorpion):
    return [each["moves_made"] for each in scorpion("validate a.sco --json").objects]


pytestmark = pytest.mark.usefixtures("small_samples")


@pytest.mark.parametrize(("real", "typed"), [("9d", "9c"), ("Js", "Jh")])
def test_the_start_is_rewritten_and_the_moves_stand(scorpion, real, typed):
    *_, state = coach(scorpion, mistyped(real, typed), "9h-1", f"исправить {typed} на {real}")
    assert (state["line"], state["game"]) == (played(WIN[:1], 5).position.masked().line, 1)
    assert scorpion("export a.sco --at 0 --format line").out.strip() == TRUE


def test_the_moves_and_variations_are_rewritten_too():
    game = table(f"Qh Kh {run('Jh')}", f"Qs Ks {run('Js')}")
    game.play("Kh-3")
    game.mark("!")
    game.add_variation(["Ks-4"])
    swap_cards(game, Card("Kh"), Card("Ks"))
    assert (written(game.moves), game.marks) == (["Ks-3"], {0: "!"})
    assert written(game.variations[0][0].moves) == ["Kh-4"]


def test_moves_that_are_no_longer_legal_stay_and_a_further_game_goes_on(scorpion):
    *_, state = coach(scorpion, TRUE, "9h-1", "fix 10h 10s")
    assert (state["game"], state["moves_made"], state["columns"][0][6:8]) == (2, 0, ["10s", "9h"])
    assert games_kept(scorpion) == [1, 0]


def test_a_question_stands_through_a_fix_which_one_state_answers(scorpion):
    lines = coach(scorpion, mistyped("9d", "3c"), "5h-3", "3c", "fix 3c 9d", "3c", status=1)
    assert [next(iter(line)) for line in lines] == ["ask", "error", "game", "game"]
    assert "fix 3c" in lines[1]["error"]["message"]
    assert lines[-1]["line"] == played(["5h-3"], 5).position.masked().line


def test_a_told_card_that_was_fixed_is_forgotten_by_undo(scorpion):
    *_, state = coach(scorpion, TRUE, "5h-3", "3d", "fix 3d 3c", "undo")
    assert state["line"] == TRUE == scorpion("export a.sco --format line").out.strip()


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("fix 3c 9d", "never entered"),
        ("fix 9d", "two different"),
        ("fix 9d 9d", "two different"),
        ("fix 9d ??", "two different"),
    ],
)
def test_a_fix_that_cannot_be_made(scorpion, typed, words):
    (line,) = coach(scorpion, TRUE, typed, status=1)
    assert (line["error"]["code"], words in line["error"]["message"]) == ("bad-command", True)


@pytest.mark.parametrize("typed", ["fix Ks Kh", "fix Kh Ks"])
def test_a_card_that_has_left_is_not_fixed(scorpion, typed):
    put("t.yaml", layout_text([run("Kh", "2h"), "Ah", run("Ks", "2s"), "As"]))
    *_, line = coach(scorpion, "t.yaml", "As", typed, status=1)
    assert "Ks has left the table" in line["error"]["message"]


def test_play_takes_none(scorpion):
    assert "only the coach" in scorpion("play --seed 5", "fix 9d 9c", status=1).err


def test_the_further_game_keeps_the_players_keys(scorpion):
    record = played([], 5).to_record()
    record.header = {"player": "Ann"}
    typed = "9h-1\nfix 10h 10s\n5h-6\n"
    scorpion(f"coach {put('a.sco', format_game(record))} --record b.sco", typed, status=None)
    assert [each.header["player"] for each in read_games("b.sco")] == ["Ann", "Ann"]


def test_a_shift_that_comes_again_shares_one_step_after_each_fix():
    game = table(f"Kh {run('Jh')}", f"Ks {run('Js')} Qh", "Qs")
    for move in ["Kh-4", "Kh-5"] * 200:
        game.play(move)
    swap_cards(game, Card("2h"), Card("3s"))
    swap_cards(game, Card("Kh"), Card("Ks"))
    distinct_steps = {id(step) for step in game.steps[1:]}
    assert (len(distinct_steps), written(game.moves)) == (3, ["Ks-4", "Ks-5"] * 200)
    assert game.steps == Game.from_record(game.to_record()).steps
