import re
from random import Random

import pytest
from hypothesis import given, settings

from notation.cards import suit_name
from scorpion_cli import Game, Position, hint, review
from scorpion_cli.advice.dealing import DealFilter, wanted_deals
from scorpion_cli.advice.hints import peek
from scorpion_cli.engine.position import landings
from scorpion_cli.solver.solution import decide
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
def test_a_reason_is_true_of_its_move(small_samples, position):
    move, reason = (found := hint(position)).move, found.reason
    if move is None:
        assert position.status != "playing" or "prove the game lost" in reason
        return
    step = position.play(move)
    after = step.position
    if found := re.search(r"turns up a card in column (\d+)", reason):
        assert after.face_down[int(found[1]) - 1] < position.face_down[int(found[1]) - 1]
    if found := re.search(r"frees column (\d+)", reason):
        assert after.columns[int(found[1]) - 1] == ()
    if found := re.search(r"frees the (\w+) for the (\w+)", reason):
        assert after.play(f"{found[2]}-{found[1]}").move in after.legal_moves
    if found := re.search(r"finishes the (\w+)", reason):
        assert found[1] in map(suit_name, step.completed)
    if found := re.search(r"before (\S+) buries it", reason):
        buried = position.play(found[1]).position
        assert any(move.card in cards and move.card.builds_on in cards for cards in buried.columns)
    if "keeps the stock" in reason:
        assert position.play("deal").position.stock != after.stock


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
