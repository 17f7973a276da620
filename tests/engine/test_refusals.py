import pytest

from notation import AmbiguousMoveError, Card, IllegalMoveError, Move, ScorpionError
from tests.games import LOSS, STOCK_42, VIEW_42, played, run, table

START, HOLE = played([]), played(LOSS[:9])
REFUSALS = [
    (START, "2d-8", "bad-move"),
    (START, Move(Card("2d"), 9), "bad-move"),
    (START, Move(source=8, column=1), "bad-move"),
    (played(LOSS), "deal", "game-over"),
    (table(f"{run('Kh', '3h')} Ah 2h"), "Kh-2", "game-over"),
    (played(LOSS[:12]), "deal", "stock-empty"),
    (START, "deal", "moves-remain"),
    (table(run("Kh", "2h"), "Ah"), "2s-1", "card-gone"),
    (START, "5h-1", "card-hidden"),
    (START, "Ah", "card-hidden"),
    (START, "1-2", "no-such-move"),
    (played(LOSS[:9], 42, "easy"), "1-5", "ambiguous-move"),
    (START, "Kh-1", "same-column"),
    (START, "Kh-2", "king-needs-empty-column"),
    (START, "Kh", "king-needs-empty-column"),
    (HOLE, "Kh-Qd", "king-needs-empty-column"),
    (HOLE, "Qd-5", "empty-column-needs-king"),
    (START, "3h-2", "wrong-suit"),
    (START, "3h-4s", "wrong-suit"),
    (START, "9h-1", "wrong-rank"),
    (START, "9h-Jh", "wrong-rank"),
    (table(run("Kh", "3h"), "Ah", "2h"), "2h-2", "wrong-rank"),
    (START, "9h", "target-not-free"),
    (START, "6s-7s", "target-not-free"),
    (played(LOSS[:1]), "2d", "target-not-free"),
    (table(f"{run('Kh', '3h')} Ah 2h", "", "", variant="easy"), "Ah-2h", "target-not-free"),
    (table(*VIEW_42, stock="?? ?? ??", stock_rule="anytime"), "deal", "unknown-cards"),
]


def refusal(game, move):
    before = game.steps
    with pytest.raises(ScorpionError) as raised:
        game.play(move)
    assert game.steps == before
    return raised.value


@pytest.mark.parametrize(
    ("game", "move", "code"), REFUSALS, ids=lambda row: str(row)[:23].strip("<")
)
def test_the_first_code_that_fits_is_given(game, move, code):
    assert refusal(game, move).code == code


def test_the_words_for_each_refusal(golden):
    errors = ((move, refusal(game, move)) for game, move, _ in REFUSALS)
    assert "".join(f"{move}: {error} [{error.code}]\n" for move, error in errors) == golden


def test_illegal_and_ambiguous_moves_are_different_errors():
    assert isinstance(refusal(START, "3h-2"), IllegalMoveError)
    assert isinstance(refusal(played(LOSS[:9], 42, "easy"), "1-5"), AmbiguousMoveError)


def test_a_refusal_says_what_to_do_instead():
    assert refusal(START, "3h-2").help == "the 4h is at the end of column 6: 3h-6"
    assert "--stock-rule anytime" in refusal(START, "deal").help


def test_the_same_words_serve_a_face_down_card_and_one_in_the_stock():
    in_stock = STOCK_42.split()[0]
    assert str(refusal(START, "5s")).replace("5s", in_stock) == str(refusal(START, in_stock))
