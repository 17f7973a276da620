"""`drill` on a pipe."""

import re

import pytest

from scorpion_cli import Position, odds
from tests.games import BLUNDER, LOSS, played, put, record_text

SLIP = played(BLUNDER[:5], 5).position
ONE_SLIP = f"{SLIP.line}\n9d-4\n"


def kinds(lines):
    return [next(iter({"error", "grade", "summary"} & line.keys()), "state") for line in lines]


def test_a_question_stands_until_a_legal_move_answers_it(scorpion):
    put("a.sco", ONE_SLIP * 2)
    lines = scorpion("drill a.sco --json", "9d-1\nhint\n# hm\n9d\n5h", status=1).objects
    assert kinds(lines) == ["state", "error", "error", "grade", "summary"]
    assert (lines[0]["line"], lines[0]["seed"]) == (SLIP.masked().line, None)
    grade = lines[3]["grade"]
    reviewed = scorpion("review a.sco --game 1 --json").last["moves"][0]
    assert grade == {key: reviewed.get(key, False) for key in grade} | {
        "reason": reviewed["lesson"]
    }
    assert (grade["move"], grade["mark"], grade["best"]) == ("9d-4", "?", "5h-6")
    assert lines[-1]["summary"] == {"answered": 1, "right": 0}


def test_saved_games_come_first_and_then_new_deals_and_nothing_is_saved(scorpion):
    path = put("home/a.sco", ONE_SLIP)
    first, grade, second, summary = scorpion("drill --json --count 2", "5h").objects
    assert (first["line"], grade["grade"]["right"]) == (SLIP.masked().line, True)
    keeps = odds(Position.from_line(second["line"])).keeps.values()
    assert max(keeps) - min(keeps) >= 0.15
    assert summary["summary"] == {"answered": 1, "right": 1}
    assert list(path.parent.iterdir()) == [path]


def test_a_move_that_turns_up_an_unknown_card_is_graded_in_words(scorpion):
    put("a.sco", ONE_SLIP)
    out = scorpion("drill a.sco", "5h").out
    assert (
        "Which move" in out
        and "Correct. 5h-6: it turns up a card" in out
        and "1 of 1 position" in out
    )


def test_with_no_mistake_there_is_nothing_to_ask(scorpion):
    assert scorpion(f"drill {put('a.sco', record_text(LOSS[:1]))}", status=3).out == ""


@pytest.mark.parametrize("call", ["drill -", "drill a.sco --seed 1"])
def test_a_wrong_call(scorpion, call):
    scorpion(call, status=2)


def test_why_explains_the_last_answer(scorpion):
    put("a.sco", record_text(BLUNDER[:6], 5))
    lines = scorpion("drill a.sco --json", "why\n5h\nwhy\nskip", status=1).objects
    assert kinds(lines) == ["state", "error", "grade", "state", "state", "summary"]
    assert (lines[0]["source"], lines[0]["missed"]) == ("a.sco, move 4", False)
    assert "turns up a card" in lines[2]["grade"]["reason"] and "Kc-6" in lines[4]["why"]


def test_why_gives_a_graded_move_the_cost_that_its_grade_did(scorpion):
    table = played("8c-2 Jh-2 Ad-7".split(), 785864).position.line
    put("a.sco", f"{table}\n4s-4\n{ONE_SLIP}")
    out = scorpion("drill a.sco", "Kd-5\nwhy").out
    cost = re.search(r"Kd-5\S* is a slip: it (gives up .*)", out)[1]
    assert f"Kd-5 {cost}" in out
