import re

from hypothesis import example, given

from notation.cards import RUNS
from scorpion_cli import Step
from scorpion_cli.render.screen import Look, board
from tests.games import LONGEST_COLUMN, WIN, played, positions, run, table

CARD = r"(?:10|[2-9AJQK])[cdhs]"


def lines_of(step, rows):
    return [line.plain for line in board(step, Look(ascii=True), rows, 80)]


@given(positions)
@example(table(*LONGEST_COLUMN).position)
def test_every_face_up_card_is_shown_in_the_rows_that_a_long_message_leaves(position):
    lines = lines_of(Step(position), rows=13)
    shown = []
    for first, last in re.findall(rf"({CARD})(?:~({CARD}))?", "\n".join(lines)):
        shown += run(first, last or first).split()
    view = position.masked()
    assert sorted(shown) == sorted(card for cards in view.columns for card in cards if card.rank)
    assert len(lines) <= (14 if len(position.columns) == 7 else 18)
    assert max(map(len, lines)) <= 80


def test_a_run_is_folded_only_when_it_must_be():
    step = table(run("Kh", "2h"), "Ah").last_step
    assert "Kh~2h" in lines_of(step, rows=11)[1]
    assert "~" not in "".join(lines_of(step, rows=len(RUNS["h"])))


def test_the_last_move_and_the_card_turned_up_have_signs_of_their_own():
    text = "\n".join(lines_of(played(WIN[:2], 5).last_step, rows=20))
    assert re.findall(rf"[>+]{CARD}", text) == ["+3c", ">5h"]
