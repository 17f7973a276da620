import pytest

from scorpion_cli import Game
from tests.games import LOSS, WIN, played, run, table, written

HEARTS_BUT_THE_ACE = run("Kh", "2h")


def legal(game):
    return written(game.position.legal_moves)


def column(game, number):
    return " ".join(game.position.columns[number - 1])


def test_a_card_moves_with_its_tail_in_any_order():
    game = played(LOSS[:3])
    assert column(game, 4).endswith("9h 8h 7c Kc")
    assert column(game, 5) == "As 6c Qs 9s"


def test_a_build_goes_on_the_next_higher_card_of_the_suit_at_another_end():
    assert sorted(legal(Game.from_seed(42))) == ["2d-7", "3h-6", "5d-2"]


def test_a_face_down_card_turns_up_at_the_end():
    game = played(WIN[:1], 5)
    assert game.play(WIN[1]).turned_up == ("3c",)
    assert game.position.face_down == (2, 3, 3, 3, 0, 0, 0)


def test_nothing_goes_on_an_ace():
    assert "Kh-1" not in legal(table(f"{run('Qh', '3h')} Ah", "2h Kh"))


@pytest.mark.parametrize(("variant", "cards"), [("classic", 1), ("hard", 1), ("easy", 13)])
def test_what_an_empty_column_takes(variant, cards):
    game = table(f"{run('Qh', '2h')} Kh", "Ah", variant=variant)
    assert sum(move.column == 7 for move in game.position.legal_moves) == cards
    assert "Kh-7" in legal(game)


def test_the_stock_lands_on_columns_one_to_three_empty_or_not():
    game = table(
        run("Kh", "4h"), "", run("Ks", "2s"), "", "As", stock="Ah 2h 3h", stock_rule="anytime"
    )
    assert game.play("deal").turned_up == ("Ah", "2h", "3h")
    assert [cards[-2:] for cards in game.position.columns[:3]] == [
        ("4h", "Ah"),
        ("2h",),
        ("2s", "3h"),
    ]
    assert "deal" not in legal(game)


def test_a_build_or_a_king_to_lift_holds_the_stock_back():
    assert "deal" not in legal(played(LOSS[:10]))
    assert legal(played(LOSS[:9]))[0] == "Kh-5"
    assert "deal" not in legal(played(LOSS[:9]))
    assert legal(played(LOSS[:11])) == ["deal"]


@pytest.mark.parametrize("variant", ["classic", "easy"])
def test_shifts_and_other_cards_for_an_empty_column_do_not(variant):
    moves = legal(table(run("Kh", "4h"), stock="3h 2h Ah", variant=variant))
    assert moves[:2] == ["deal", "Kh-2"]


def test_anytime_deals_at_once():
    assert legal(Game.from_seed(42, stock_rule="anytime"))[-1] == "deal"


def test_a_shift_changes_where_the_stock_lands():
    game = table("", "", "", run("Kh", "4h"), stock="Ah 3h 2h")
    game.play("Kh-2")
    game.play("deal")
    assert column(game, 2) == run("Kh", "3h")


def test_a_finished_run_leaves_whatever_lies_under_it():
    game = table(f"(3s) As {HEARTS_BUT_THE_ACE}", f"{run('Ks', '4s')} 2s Ah")
    assert game.play("Ah-1").completed == ("h",)
    assert column(game, 1) == "3s As"


def test_a_run_leaves_when_it_is_uncovered():
    game = table(f"{run('Kh')} As", run("Ks", "2s"))
    assert game.play("As-2").completed == ("h", "s")


def test_run_under_a_finished_run_leaves_too():
    game = table(f"{run('Kc')} {HEARTS_BUT_THE_ACE}", "Ah")
    assert game.play("Ah-1").completed == ("h", "c")
    assert game.status == "won"


def test_a_card_under_a_finished_run_turns_up():
    step = table(f"(2s As) {HEARTS_BUT_THE_ACE}", f"{run('Ks', '3s')} Ah").play("Ah-1")
    assert (step.turned_up, step.completed) == (("As",), ("h",))


def test_the_stock_can_finish_a_run():
    game = table(HEARTS_BUT_THE_ACE, run("Ks", "3s"), stock="Ah 2s As")
    assert game.play("deal").completed == ("h",)


def test_a_run_with_a_face_down_king_stays():
    game = table(f"(Kh) {run('Qh')}")
    assert (game.position.completed, game.status) == (("c", "d", "s"), "lost")


def test_a_layout_settles_when_it_is_loaded():
    position = table(f"({run('Kh', '3h')}) {run('Kc')}", "(2h Ah)").position
    assert (position.face_down[:2], position.completed) == ((10, 1), ("c", "d", "s"))


def test_four_runs_win():
    assert played(WIN[:-1], 5).status == "playing"
    assert (played(WIN, 5).status, legal(played(WIN, 5))) == ("won", [])


def test_a_game_is_lost_only_once_the_stock_is_spent():
    assert [played(LOSS[:n]).status for n in (11, 13, 14)] == ["playing", "playing", "lost"]


def test_a_game_with_only_shifts_left_is_lost():
    columns = [f"{run('Kh', '3h')} Ah 2h"]
    assert (table(*columns).status, legal(table(*columns))) == ("lost", [])
    assert table(*columns, variant="easy").status == "playing"


def test_legal_moves_are_builds_then_lifts_then_the_deal_then_the_rest():
    columns = [run("Kh", "5h"), f"As {run('Ks', '6s')}", "4h", "5s", "2s", "3s 4s"]
    game = table(*columns, stock="Ah 2h 3h", stock_rule="anytime")
    assert legal(game) == ["As-5", "4h-1", "5s-2", "4s-4", "Ks-7", "deal", "Kh-7"]


@pytest.mark.parametrize(
    ("made", "typed", "meant"),
    [(0, "2d-3d", "2d-7"), (0, "2d", "2d-7"), (0, "4-7", "2d-7"), (9, "Kc", "Kc-5")],
)
def test_a_short_form_is_played_as_the_written_one(made, typed, meant):
    assert str(played(LOSS[:made]).play(typed).move) == meant


def test_a_bare_card_takes_its_build_and_failing_that_the_leftmost_empty_column():
    position = table("", f"{run('Kh', '4h')} 2h", "", "3h Ah", variant="easy").position
    assert [str(position.play(card).move) for card in ("Ah", "3h", "9h")] == [
        "Ah-2",
        "3h-1",
        "9h-1",
    ]


def test_the_view_hides_the_face_down_cards_and_the_stock():
    view = Game.from_seed(42).position.masked()
    assert (view.columns[0][:4], view.stock) == (("??", "??", "??", "9c"), ("??",) * 3)
