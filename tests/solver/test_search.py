from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given, reject

from notation import ScorpionError
from scorpion_cli import Game, solve
from scorpion_cli.advice.dealing import DealFilter, wanted_deals
from scorpion_cli.solver.knots import find_knot
from scorpion_cli.solver.packed.card_index import CardIndex
from scorpion_cli.solver.packed.search import OutOfBudget, parkings
from scorpion_cli.solver.packed.table import deals
from scorpion_cli.solver.packed.table import move as move_packed
from scorpion_cli.solver.packing import CODES, new_search, pack, pack_deal
from scorpion_cli.solver.solution import decide
from tests.games import (
    LOSS,
    RULES,
    VIEW_42,
    WIN,
    played,
    positions,
    random_game,
    random_table,
    run,
    table,
    written,
)
from tests.samples import some
from tests.solver.plain import can_be_won

# The verdicts of an independent exhaustive search.
WINNABLE = {
    (
        "classic",
        "when-stuck",
        200,
    ): "5 37 49 56 57 58 63 65 87 100 109 113 122 129 139 163 172 188 194",
    ("classic", "anytime", 100): "5 33 37 49 56 57 58 63 65 87 100",
    ("hard", "when-stuck", 600): "5 63 113 209 241 252 273 373 561",
    ("scorpion-ii", "when-stuck", 100): "1 5 30 37 49 56 57 58 59 63 65 80 84 87 100",
    ("easy", "when-stuck", 22): "1 2 3 4 5 6 7 10 11 13 14 15 16 17 18 21",
}


def after(position, moves):
    for move in moves:
        position = position.play(move).position
    return position


def wins(position, moves):
    try:
        return after(position, moves).status == "won"
    except ScorpionError:
        return False


@pytest.mark.parametrize(("variant", "stock_rule", "last"), WINNABLE)
def test_known_verdicts(variant, stock_rule, last):
    winnable = set(map(int, WINNABLE[variant, stock_rule, last].split()))
    for seed in range(1, last + 1):
        verdict, _ = decide(Game.from_seed(seed, variant, stock_rule).position)
        assert verdict == ("winnable" if seed in winnable else "unwinnable"), seed


@pytest.mark.parametrize(
    ("seed", "verdict"), [(9913, "unwinnable"), (116173, "unwinnable"), (45136, "winnable")]
)
def test_the_hard_classic_deals_are_decided(seed, verdict):
    assert solve(Game.from_seed(seed).position).verdict == verdict


def test_a_loss_under_anytime_is_proved_without_trying_each_moment_to_deal():
    position = Game.from_seed(19553, stock_rule="anytime").position
    assert decide(position, max_nodes=5000)[0] == "unwinnable"


def untagged(packed):
    return sorted(column[1:] for column in packed)


def moved(packed, step, runs_stay):
    after = packed.copy()
    move_packed(after, step, runs_stay)
    return after


@pytest.mark.parametrize(("variant", "stock_rule"), RULES)
def test_the_short_way_to_a_deals_table_is_the_engines(variant, stock_rule):
    for seed in (1, 32_000, "ms40000"):
        position = Game.from_seed(seed, variant, stock_rule).position
        assert pack_deal(seed, position.rules) == pack(position)


@given(positions)
def test_the_searchs_moves_are_the_engines(position):
    packed, stock = pack(position)
    runs_stay = position.rules.runs_stay
    index = CardIndex(packed, stock)
    may_park = index.holes and not position.variant.kings_only
    offered = index.builds() + (parkings(index, built_too=True) if may_park else index.lifts())
    expected = {}
    for move in position.legal_moves:
        reached = untagged(pack(position.play(move).position)[0])
        if move.card is None:
            assert reached in map(untagged, deals(packed, stock, runs_stay))
        elif position.columns[move.column - 1]:
            expected[CODES[move.card]] = reached
        elif move.card not in [
            column[0] for column in position.columns if column
        ]:  # a shift is no move of the search
            expected[-CODES[move.card]] = reached
    assert {step: untagged(moved(packed, step, runs_stay)) for step in offered} == expected


@pytest.mark.parametrize(("variant", "stock_rule"), some(RULES))
def test_verdicts_are_those_of_a_plain_search(variant, stock_rule):
    random = Random(f"{variant} {stock_rule}")
    tally = Counter()
    tables = [random_table(random, variant, stock_rule) for _ in range(45)]
    for position in tables + [random_game(random, variant, stock_rule).position for _ in range(10)]:
        solution = solve(position)
        if solution.verdict == "winnable":  # a line that wins on the engine needs no second search
            assert wins(position, solution.moves)
            assert find_knot(position) is find_knot(position.masked()) is None
            tally[True] += 1
        elif (truth := can_be_won(position, budget=100)) is not None:
            assert (solution.verdict, truth) == ("unwinnable", False), position
            tally[False] += 1
    assert tally[True] >= 5
    assert tally[True] + tally[False] >= 15  # the plain search cannot decide them all
    assert tally[False] >= (1 if variant.kings_only else 0)


@pytest.mark.parametrize(("variant", "stock_rule"), some(RULES))
def test_pruning_changes_no_verdict_in_the_middle_of_a_game(variant, stock_rule):
    random = Random(f"{variant} {stock_rule}")
    compared = 0
    while compared < 12:
        position = random_game(random, variant, stock_rule, most_moves=30).position
        if position.status != "playing":
            continue
        try:
            line = new_search(position.rules, 1500, prune=False).find_win(*pack(position))
        except OutOfBudget:
            continue
        compared += 1
        assert decide(position)[0] == ("unwinnable" if line is None else "winnable"), position


@pytest.mark.parametrize(("variant", "stock_rule"), some(RULES))
def test_a_solution_wins_and_can_spare_no_move(variant, stock_rule):
    deals = wanted_deals(range(5, 99), variant, stock_rule, DealFilter(), 2000)
    for record in islice(deals, 2):
        position = Game(record).position
        moves = solve(position).moves
        assert wins(position, moves)
        assert len(moves) <= 100
        assert not any(wins(position, moves[:i] + moves[i + 1 :]) for i in range(len(moves)))


@given(positions)
def test_under_any_rules_pruning_changes_no_verdict(position):
    try:
        line = new_search(position.rules, 600, prune=False).find_win(*pack(position))
    except OutOfBudget:
        reject()  # so that another position is drawn in its place
    assert decide(position)[0] == ("unwinnable" if line is None else "winnable")


def test_a_solution_shifts_a_column_when_the_stock_must_miss_it():
    position = table(f"{run('Kh', '6h')} 2h 3h", stock="5h 4h Ah").position
    assert can_be_won(after(position, ["deal"]), 1000) is False
    moves = solve(position).moves
    assert written(moves)[0].startswith("Kh-")
    assert wins(position, moves)


def test_a_spent_budget_is_never_a_loss():
    position = Game.from_seed(5).position
    assert ((found := solve(position, max_nodes=3)).verdict, found.moves) == ("unknown", ())
    assert found.nodes == 3
    assert solve(position, timeout=0).verdict == "unknown"


def test_a_finished_game_needs_no_search():
    assert ((found := solve(played(WIN, 5).position)).verdict, found.moves) == ("winnable", ())
    assert solve(played(LOSS).position).verdict == "unwinnable"


def test_a_search_needs_every_card():
    with pytest.raises(ScorpionError) as raised:
        solve(table(*VIEW_42, stock="?? ?? ??").position)
    assert raised.value.code == "unknown-cards"
