import pytest

from scorpion_cli import Game, solve
from scorpion_cli.solver.knots import find_knot
from tests.games import run, table


def test_a_card_on_its_own_face_down_target():
    game = table(f"(5h) {run('4h')}", run("Kh", "6h"), "Ks", run("Qs"))
    assert solve(game.position).reason == (
        "the 4h lies on its own face-down 5h, so neither can ever be played"
        " (classic, stock rule when-stuck)"
    )


def test_the_view_does_not_show_a_knot_that_needs_a_hidden_card():
    game = table(f"(5h) {run('4h')}", f"({run('Kh', '7h')}) Ks", f"6h {run('Qs')}")
    assert find_knot(game.position)
    assert find_knot(game.position.masked()) is None


@pytest.mark.parametrize(("variant", "is_knot"), [("classic", True), ("easy", False)])
def test_an_empty_column_undoes_any_knot_in_easy(variant, is_knot):
    game = table(f"{run('Kh', '3h')} Ah 2h", "Ks", run("Qs"), variant=variant)
    assert bool(find_knot(game.position)) == is_knot


def test_with_no_knot_the_reason_is_the_search_and_its_size():
    solution = solve(Game.from_seed(1071).position)
    assert solution.reason.startswith(f"every line was tried, which took {solution.nodes:,} ")


def test_the_reasons_for_the_first_deals(golden):
    deals = [(seed, "classic") for seed in range(1, 21)] + [(8, "easy"), (12, "easy")]
    reasons = ((seed, solve(Game.from_seed(seed, name).position).reason) for seed, name in deals)
    assert "".join(f"{seed}: {reason}\n" for seed, reason in reasons) == golden
