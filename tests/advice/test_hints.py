import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings

from notation import ScorpionError
from notation.moves import DEAL
from scorpion_cli import Game, Position, hint, review
from scorpion_cli.advice.dealing import DealFilter, wanted_deals
from scorpion_cli.advice.hints import peek
from scorpion_cli.engine.position import landings
from scorpion_cli.solver.solution import decide
from tests.face_up import along, turned
from tests.games import LOSS, RULES, WIN, played, positions, random_table, run, table
from tests.samples import scaled, some


def can_be_won(position):
    return decide(position)[0] == "winnable"


def with_hidden_cards_shuffled(position, random):
    downs = list(zip(position.columns, position.face_down, strict=True))
    hidden = [card for column, down in downs for card in column[:down]] + list(
        position.stock[: landings(position)]
    )
    random.shuffle(hidden)
    columns = tuple(
        (*(hidden.pop() for _ in range(down)), *column[down:]) for column, down in downs
    )
    return position._replace(columns=columns, stock=tuple(hidden) or position.stock)


@given(positions)
@settings(max_examples=scaled(40))
def test_the_same_view_gives_the_same_hint(small_samples, position):
    other = with_hidden_cards_shuffled(position, Random(1))
    assert hint(position) == hint(other) == hint(position.masked())


@given(positions)
def test_a_reason_is_true_of_its_plan(small_samples, position):
    found = hint(position)
    reason = found.reason
    if found.move is None:
        assert position.status != "playing" or "prove the game lost" in reason
        return
    after, _turned_up = along(position, found.plan)
    if column := re.search(r"turns up a card in column (\d+)", reason):
        assert int(column[1]) in turned(position, after)
        is_a_chain = (int(column[1]), len(found.plan)) in [(c, len(m)) for c, m in found.chains]
        assert is_a_chain == ("the plan " not in reason)
    assert ("the game is won in" in reason) <= (after.status == "won")
    assert ("for the stock" in reason or "last cards" in reason) == (found.plan[-1] == DEAL)


@pytest.mark.parametrize("seed", some([5, 37, 49, 56, 58, 63, 172, 391]))
def test_a_hinted_plan_has_no_move_that_could_as_well_come_after_it(seed):
    position = Game.from_seed(seed).position
    while any(position.face_down) and (plan := hint(position).plan):
        end = along(position, plan)[0]
        for index in range(len(plan) - 1):
            assert not can_come_last(position, plan, index, end), (position.line, plan)
        position = end


def can_come_last(position, plan, index, end):
    """Whether the plan ends alike without this move, and the move can then be made."""
    cards = [move.card or DEAL for move in plan]
    left_out = cards.pop(index)
    with suppress(ScorpionError):
        for card in cards:
            position = position.play(card).position
        is_as_far = position.face_down == end.face_down and DEAL not in cards
        return is_as_far and sorted(position.play(left_out).position.columns) == sorted(end.columns)
    return False


def test_with_nothing_hidden_a_hint_avoids_the_moves_that_lose():
    random = Random(1)
    traps = 0
    while traps < scaled(5):
        layout = random_table(random, "classic", "when-stuck").layout
        position = Position.from_layout(layout._replace(face_down=(0,) * 7))
        wins = {move: can_be_won(position.play(move).position) for move in position.legal_moves}
        if not position.stock and len(set(wins.values())) == 2:
            traps += 1
            assert wins[hint(position).move]


def test_the_face_up_cards_can_prove_a_game_lost():
    game = table(f"{run('Kh', '3h')} Ah 2h", "Ks", run("Qs"))
    assert game.status == "playing"
    assert hint(game.position).move is None
    assert "the face-up cards prove the game lost" in hint(game.position).reason


def test_a_finished_game_has_no_hint():
    won, lost = hint(played(WIN, 5).position), hint(played(LOSS).position)
    assert (won.move, won.reason) == (None, "the game is won")
    assert (lost.move, lost.reason) == (None, "the game is lost")


def follow(position, advise):
    for _ in range(200):
        if (move := advise(position).move) is None:
            return position
        position = position.play(move).position
    pytest.fail(f"the hints go round in circles: {position}")


@pytest.mark.parametrize(("variant", "stock_rule"), some(RULES))
def test_following_hints_ends_the_game(small_samples, variant, stock_rule):
    random = Random(1)
    starts = [random_table(random, variant, stock_rule) for _ in range(3)]
    for start in [*starts, Game.from_seed(63, variant, stock_rule).position]:
        end = follow(start, hint)
        assert end.status != "playing" or "prove the game lost" in hint(end).reason


@pytest.mark.parametrize(
    "line",
    [
        "three-blind-mice,empty=any/reserve/KsQs/Js10s/9s8s/7s/6s/5s/4s/3s/2s/As/-",
        "three-blind-mice,empty=any,runs=stay/reserve/KsQsJs10s9s8s7s/6s/5s4s/3s/2sAs"
        "/KhQhJh10h9h8h/7h6h5h/4h/3h2h/Ah/-",
    ],
)
def test_hints_win_where_every_move_but_the_last_could_be_taken_back(line):
    start = Position.from_line(line)
    assert follow(start, hint).status == "won"
    game = Game.from_position(start)
    game.play(start.legal_moves[0])
    assert review(game).moves[0].keeps == 1


@pytest.mark.parametrize(("variant", "stock_rule"), some(RULES))
def test_following_peeks_wins(variant, stock_rule):
    start = Game(next(wanted_deals(range(5, 99), variant, stock_rule, DealFilter(), 300))).position
    assert follow(start, peek).status == "won"


def test_the_words_of_hints(golden):
    hints = ((n, hint(played(WIN[:n], 5).position)) for n in (1, 9, 15, 20, 26, 35, 44, 48, 51))
    assert "".join(f"after {n}: {each.move}: {each.reason}\n" for n, each in hints) == golden
