import pytest

from tests.games import BLUNDER, LOSS, VIEW_42, layout_text, read_one, record_text, written

THROWN_AWAY = record_text(BLUNDER, 5).replace("9d-4", "9d-4  # my idea")
TYPED_IN = layout_text(VIEW_42, "?? ?? ??")


def test_a_solution_is_a_record_that_wins(scorpion):
    record = scorpion("solve - --at 5", THROWN_AWAY).out
    assert written(read_one(record).moves[:5]) == BLUNDER[:5]
    assert scorpion("replay - --quiet", record).out == "won\n"


def test_moves_are_only_those_still_to_make(scorpion):
    rest = scorpion("solve - --at 5 --format moves", THROWN_AWAY).out
    assert scorpion("play --seed 5 --quiet", " ".join([*BLUNDER[:5], rest])).out == "won\n"


def test_no_win_is_status_3_with_a_comment_on_why(scorpion, golden):
    out = scorpion("solve --seed 17", status=3).out
    assert "the 4h lies on its own face-down 5h" in read_one(out).comments[0].text
    assert out == golden


def test_one_object_for_each_game(scorpion):
    first, second = scorpion("solve - --json", record_text(seed=5) + record_text(), 3).objects
    assert list(first) == ["file", "game", "seed", "verdict", "moves", "reason", "nodes"]
    assert (second["game"], second["verdict"], second["moves"]) == (2, "unwinnable", [])


@pytest.mark.parametrize(
    "call",
    ["solve - --at 0 --max-nodes 1", "solve - --at 0 --timeout 0", "review - --max-nodes 1"],
)
def test_a_spent_budget_is_status_4(scorpion, call):
    assert "the search was stopped" in scorpion(call, THROWN_AWAY, status=4).out


def test_a_review_is_comments_in_a_record_that_validates(scorpion, golden):
    out = scorpion("review -", THROWN_AWAY).out
    assert "9d-4?  # my idea\n(5h-6 " in out
    assert "] Move 6, 9d-4, was the losing move" in out
    assert scorpion("review -", out).out == out
    assert out == golden


def test_analysis_as_objects(scorpion):
    found = scorpion("review - --json", THROWN_AWAY + record_text(LOSS)).objects
    assert [(each["winnable"], each["losing_move"]) for each in found] == [(True, 6), (False, None)]


@pytest.mark.parametrize("call", ["solve -", "hint - --peek"])
def test_the_solver_needs_every_card(scorpion, call):
    assert "<stdin>:4:1: error: " in scorpion(call, TYPED_IN, status=1).err


def test_a_table_typed_in_gets_the_hint_of_its_deal(scorpion):
    assert scorpion("hint - --json", TYPED_IN) == scorpion("hint --seed 42 --json")


def test_peeking_gives_a_move_that_wins(scorpion):
    assert scorpion("hint - --at 5 --peek --json", THROWN_AWAY).last["move"] in ("10d-1", "5h-6")


@pytest.mark.parametrize("call", ["hint -", "hint - --peek --at 6"])
def test_no_move_to_hint_is_status_3(scorpion, call):
    assert scorpion(f"{call} --json", THROWN_AWAY, status=3).last["move"] is None
