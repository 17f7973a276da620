import pytest

from scorpion_cli import Game
from tests.games import LOSS, VIEW_42, layout_text, put, read_one

ROWS = (
    "As Ad 4c\n6c 8s Qh\n?? ?? ?? ?? Qs 3c 3s\n9c 5c Ac Jh 9s 10d 8d\n"
    "Kh Qd 10c 9h 8h 9d 2c\n7d 10h 2s 2d 7c 4s 6h\n3h 6d 5d 6s Kc 4h 3d\n"
)


def coach(scorpion, *lines, status=0):
    put("a.yaml", layout_text(VIEW_42, "?? ?? ??") + "\n".join(LOSS[:11]))
    return scorpion(
        "coach a.yaml --json --keep-going --record b.sco", "\n".join(lines), status
    ).objects[1:]


def recorded():
    with open("b.sco", "rb") as file:
        return Game.from_record(read_one(file.read()))


def test_the_stock_is_asked_card_by_card_and_the_record_replays(scorpion):
    *asked, state = coach(scorpion, "deal", "8c", "A♥", "qc")
    assert asked == [{"ask": {"column": number}} for number in (1, 2, 3)]
    assert (state["turned_up"], "odds" in state["hint"]) == (["8c", "Ah", "Qc"], True)
    assert (recorded().moves_made, recorded().steps[0].position.stock) == (12, ("8c", "Ah", "Qc"))


def test_a_card_that_cannot_be_there_leaves_the_question_standing(scorpion):
    answers = coach(scorpion, "deal", "8c", "8c", "Kh", "oops", "Kc-1", "hint", "Ah", status=1)
    assert [each["error"]["code"] for each in answers[2:-1]] == ["bad-deal"] * 5
    assert answers[-1] == {"ask": {"column": 3}}
    assert recorded().moves_made == 11


def test_undo_forgets_the_cards_that_were_told(scorpion):
    answers = coach(scorpion, "deal", "8c", "Ah", "Qc", "undo", "deal", "Qc", "undo")
    assert answers[-3:-1] == [{"ask": {"column": 1}}, {"ask": {"column": 2}}]
    assert (answers[-1]["moves_made"], recorded().position.stock) == (11, ("??",) * 3)


@pytest.mark.parametrize("back", ["undo", "restart"])
def test_a_card_that_came_with_the_record_is_not_forgotten(scorpion, back):
    table = scorpion("export --seed 5 --hide --format line").out.replace("xxxxxx.5h", "xxxx3c.5h")
    put("b.sco", f"{table}9h-1 (5h-3) 5h-3")
    scorpion("coach b.sco --record b.sco", back)
    assert recorded().start.columns[0][:3] == ("??", "??", "3c")
    assert len(recorded().variations) == 1


def test_a_face_down_card_is_asked_for_by_its_column(scorpion):
    put("a.yaml", scorpion("export --seed 5 --hide --format yaml").out)
    *_, asked, state = scorpion("coach a.yaml --json", "5h-3\n3c").objects
    assert (asked, state["columns"][0]) == ({"ask": {"column": 1}}, ["??", "??", "3c"])


def test_with_no_source_the_table_is_asked_for_and_can_be_corrected(scorpion):
    typed = "As Ad\nAs Ad 6c\n6c 8s Qh\n1: As Ad 4c\n" + ROWS.partition("\n")[2]
    objects = scorpion("coach --json --keep-going", typed).objects
    errors = [each["error"]["message"] for each in objects if "error" in each]
    assert ("3 face-up cards" in errors[0], "6c is in row 1" in errors[1]) == (True, True)
    assert objects[-1]["line"] == Game.from_seed(42).position.masked().line


def test_unknown_cards_name_the_column_and_point_to_the_coach(scorpion):
    put("a.yaml", layout_text(VIEW_42, "?? ?? ??") + "\n".join(LOSS[:12]))
    for call in ("replay a.yaml", "solve a.yaml --at 0", "play a.yaml --at 0"):
        err = scorpion(call, status=1).err
        assert ("column 1" in err, "scorpion coach" in err) == (True, True)
