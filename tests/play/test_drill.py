"""`drill` on a pipe."""

import re
from itertools import count
from pathlib import Path

import pytest

from notation import StockRule, Variant, read_move
from scorpion_cli import Position, chains, hint
from scorpion_cli.advice.dealing import DealFilter, wanted_deals
from scorpion_cli.advice.judging import judge_every_move
from scorpion_cli.play.actions import Play
from scorpion_cli.play.drill import Drill
from scorpion_cli.play.exercises import Exercise
from scorpion_cli.play.length import SHARE_WON, Length
from scorpion_cli.play.new_positions import position_with_a_chain
from tests.games import BLUNDER, LOSS, played, put, record_text, run, table
from tests.samples import some

SLIP = played(BLUNDER[:5], 5).position
ONE_SLIP = f"{SLIP.line}\n9d-4\n"
# The best plan here is Kc-6 Qh-5 10d-6. 2c-1 is harmless, and 9d-4 and Kd-6 are slips.
CHAIN = played("5h-3 9h-3 Jc-5 7d-3".split(), 5).position
ONE_CHAIN = f"{CHAIN.line}\nKd-6\n"


def kinds(lines):
    return [next(iter({"error", "grade", "summary"} & line.keys()), "state") for line in lines]


def grades(lines):
    return [(line["grade"]["right"], line["grade"]["done"]) for line in lines if "grade" in line]


def drill_the_chain(scorpion, typed, flags="--json"):
    return scorpion(f"drill {put('a.sco', ONE_CHAIN)} {flags}", typed.replace(" ", "\n"))


def test_a_question_stands_until_a_legal_move_answers_it(scorpion):
    put("a.sco", ONE_SLIP * 2)
    lines = scorpion("drill a.sco --json", "9d-1\nchains\n# hm\n9d\n5h", status=1).objects
    assert kinds(lines) == ["state", "error", "error", "grade", "summary"]
    assert (lines[0]["line"], lines[0]["seed"]) == (SLIP.masked().line, None)
    grade = lines[3]["grade"]
    reviewed = scorpion("review a.sco --game 1 --json").last["moves"][0]
    own_keys = {"right": False, "done": True, "reason": reviewed["lesson"]}
    assert grade == {key: reviewed.get(key) for key in grade} | own_keys
    assert (grade["move"], grade["mark"], grade["best"]) == ("9d-4", "?", "5h-6")
    assert lines[-1]["summary"] == {"answered": 1, "right": 0}


def test_a_plan_is_played_until_a_card_would_turn_up_and_that_move_is_not_made(scorpion):
    lines = drill_the_chain(scorpion, "Kc-6 Qh-5 10d-6").objects
    assert kinds(lines) == ["state", "grade", "state", "grade", "state", "grade", "summary"]
    assert grades(lines) == [(True, False), (True, False), (True, True)]
    assert lines[4]["line"] == CHAIN.play("Kc-6").position.play("Qh-5").position.masked().line
    assert lines[-1]["summary"] == {"answered": 1, "right": 1}


def test_a_harmless_move_only_puts_the_decision_off(scorpion):
    lines = drill_the_chain(scorpion, "2c-1 9d-4").objects
    assert grades(lines) == [(True, False), (False, True)]
    assert lines[-1]["summary"] == {"answered": 1, "right": 0}


def test_an_exercise_that_is_left_halfway_is_not_counted(scorpion):
    assert drill_the_chain(scorpion, "Kc-6").last["summary"] == {"answered": 0, "right": 0}


def test_restart_goes_back_to_the_exercises_first_table(scorpion):
    lines = drill_the_chain(scorpion, "Kc-6 restart").objects
    assert lines[3]["line"] == lines[0]["line"] != lines[2]["line"]


@pytest.mark.parametrize(
    ("position", "move"),
    [(played(LOSS[:11]).position, "deal"), (table(run("Kh", "2h"), "Ah").position, "Ah-1")],
    ids=["the stock", "the end"],
)
def test_the_deal_or_the_end_of_the_game_ends_an_exercise(position, move):
    drill = Drill(Exercise(position))
    drill.play(Play(read_move(move)))
    assert (drill.is_done, drill.right, drill.game.moves_made) == (True, 1, 0)


def test_a_step_of_a_longer_chain_is_not_praised_in_a_new_position():
    def is_a_step(move, chain_length):
        heard = []
        drill = Drill(Exercise(CHAIN, chain_length=chain_length))
        drill.open([heard.append])
        drill.play(Play(read_move(move)))
        return heard[1].is_a_step

    # The shortest chain is Kh-6 3c-5, and Ks-6 starts one of three moves.
    assert [is_a_step("Kh-6", 2), is_a_step("Ks-6", 2), is_a_step("Ks-6", None)] == [1, 0, 1]


def test_where_there_is_no_chain_the_player_is_told_what_to_do(scorpion):
    out = scorpion("play --seed 42", " ".join([*LOSS[:10], "chains"])).out
    assert "So the chain is" not in out and "Make first the builds" in out


def test_each_hint_gives_one_more_link_and_the_exercise_is_missed(scorpion):
    lines = drill_the_chain(scorpion, "hint hint hint hint Kc-6 Qh-5 10d-6").objects
    links = [line["link"] for line in lines if "link" in line]
    assert links[0].endswith("The 10d needs the Jd, which is under the Qh.")
    assert links[1] == links[0] + " The Qh needs the Kh, which is under the Kc."
    assert ["Kc-6" in link for link in links] == [False, False, False, True]
    assert lines[-1]["summary"] == {"answered": 1, "right": 0}


def test_skip_gives_the_answer_in_the_next_line_and_counts_nothing(scorpion):
    put("a.sco", ONE_CHAIN + ONE_SLIP)
    first, second, summary = scorpion("drill a.sco --json", "skip\nskip").objects
    assert "skipped" not in first
    assert (second["skipped"], summary["skipped"]) == (["Kc-6", "Qh-5", "10d-6"], ["5h-6"])
    assert summary["summary"] == {"answered": 0, "right": 0}


def test_a_drill_in_words(scorpion, golden):
    put("a.sco", ONE_CHAIN + ONE_SLIP)
    out = scorpion("drill a.sco", "2c-1\nKc-6\nQh-5\n10d-6\nhint\nskip").out
    words = [line for line in out.splitlines() if re.match(r"[(A-Z\d].*[.)]$", line)]
    assert "".join(f"{line}\n" for line in words) == golden


def test_saved_games_come_first_and_then_new_deals_and_nothing_is_saved(scorpion):
    path = put("home/a.sco", ONE_SLIP)
    first, grade, second, summary = scorpion("drill --json --count 2", "5h").objects
    assert (first["line"], grade["grade"]["right"]) == (SLIP.masked().line, True)
    assert len(hint(Position.from_line(second["line"])).plan) == 2
    assert summary["summary"] == {"answered": 1, "right": 1}
    assert list(path.parent.iterdir()) == [path]


def test_a_length_that_is_asked_for_passes_over_saved_games(scorpion):
    put("home/a.sco", ONE_SLIP)
    _state, summary = scorpion("drill --json --count 1 --length 4", "skip").objects
    assert len(summary["skipped"]) == 4


@pytest.mark.parametrize("length", some([2, 7, 3, 4, 5, 6]))
def test_a_new_position_teaches_a_chain_of_its_length(length):
    deals = wanted_deals(count(1), Variant.CLASSIC, StockRule.WHEN_STUCK, DealFilter())
    view = position_with_a_chain(length, deals)
    lengths = [len(chain.moves) for chain in chains(view)]
    plan = hint(view).plan
    assert min(len(plan), 7) == min(*lengths, 7) == length and len(plan) in lengths
    assert {"?", "??"} & {each.mark for each in judge_every_move(view)}
    assert view == view.masked()


def test_rules_that_give_no_new_position_are_told_so(scorpion):
    outcome = scorpion("drill --variant classic,face-down=0000000 --seed 1", status=3)
    assert "no exercise of length 2 was found" in outcome.err


@pytest.mark.parametrize(
    ("start", "answers", "end"),
    [
        (2, "++", 2),
        (2, "+++", 3),
        (2, "++-++", 2),
        (2, "+++++", 3),
        (2, "++++++", 4),
        (4, "-+-", 4),
        (4, "--", 3),
        (4, "---", 3),
        (2, "----", 2),
        (7, "+++", 7),
    ],
)
def test_three_right_in_a_row_go_up_and_two_missed_go_down(start, answers, end):
    length = Length(start)
    for answer in answers:
        length = length.after(is_right=answer == "+")
    assert length.moves == end


def test_what_a_length_is_worth_is_the_strategy_guides_figure():
    guide = (Path(__file__).parents[2] / "docs" / "strategy.md").read_text("utf-8")
    shares = re.findall(r"(?:up to \d moves|however many moves it has) \| (\d+)%", guide)
    assert [int(share) / 100 for share in shares] == list(SHARE_WON.values())


def test_with_no_mistake_there_is_nothing_to_ask(scorpion):
    assert scorpion(f"drill {put('a.sco', record_text(LOSS[:1]))}", status=3).out == ""


@pytest.mark.parametrize(
    "call", ["-", "a.sco --seed 1", "a.sco --length 3", "--length 1", "--length 8"]
)
def test_a_wrong_call(scorpion, call):
    put("a.sco", ONE_SLIP)
    scorpion(f"drill {call}", status=2)


def test_why_explains_the_last_answer(scorpion):
    put("a.sco", ONE_SLIP + ONE_CHAIN)
    lines = scorpion("drill a.sco --json", "why\n5h\nwhy\nskip", status=1).objects
    assert kinds(lines) == ["state", "error", "grade", "state", "state", "summary"]
    assert (lines[0]["source"], lines[0]["missed"]) == ("a.sco, move 1", False)
    assert "turns up a card" in lines[2]["grade"]["reason"] and "5h-6" in lines[4]["why"]


def test_why_gives_a_graded_move_the_cost_that_its_grade_did(scorpion):
    start = played("8c-2 Jh-2 Ad-7".split(), 785864).position.line
    put("a.sco", f"{start}\n4s-4\n{ONE_SLIP}")
    out = scorpion("drill a.sco", "Kd-5\nwhy").out
    cost = re.search(r"Kd-5\S* is a slip: it (gives up .*)", out)[1]
    assert f"Kd-5 {cost}" in out
