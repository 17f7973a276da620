from contextlib import suppress

import pytest
from hypothesis import given, settings

from notation import Move, ScorpionError
from notation.cards import PACK, RUNS
from notation.layout import all_cards
from scorpion_cli import Game, Position
from tests.games import games, positions
from tests.samples import scaled

EVERY_MOVE = [Move(), *(Move(card, column) for card in PACK for column in range(1, 11))]


def outcome(position, move):
    try:
        return position.play(move).move
    except ScorpionError as error:
        return "unknown-cards" if error.code == "unknown-cards" else (error.code, str(error))


@given(positions)
def test_no_card_appears_or_vanishes(position):
    for after in (position.play(move).position for move in position.legal_moves):
        finished = [
            card
            for suit in after.completed
            for card in RUNS[suit]
            if RUNS[suit] not in after.columns
        ]
        assert sorted(all_cards(after.layout) + finished) == sorted(PACK)


@given(positions)
def test_every_move_leaves_the_table_settled(position):
    for after in (position.play(move).position for move in position.legal_moves):
        for column, down in zip(after.columns, after.face_down, strict=True):
            assert down < len(column) or down == 0
            assert after.rules.runs_stay or column[down:][-13:] not in RUNS.values()
        assert Position.from_layout(after.layout, after.variant, after.stock_rule) == after


@given(positions)
@settings(max_examples=scaled(50))
def test_the_legal_moves_are_exactly_those_accepted(position):
    accepted = []
    for move in EVERY_MOVE:
        with suppress(ScorpionError):
            accepted.append(position.play(move).move)
    assert sorted(map(str, accepted)) == sorted(map(str, position.legal_moves))
    assert bool(accepted) == (position.status == "playing")


@given(positions)
@settings(max_examples=scaled(30))
def test_no_answer_depends_on_a_hidden_card(position):
    view = position.masked()
    assert (view.legal_moves, view.status) == (position.legal_moves, position.status)
    for move in EVERY_MOVE + [Move(card) for card in PACK]:
        assert outcome(view, move) in (outcome(position, move), "unknown-cards")


@given(games)
def test_undo_restores_and_redo_returns(game):
    steps = game.steps
    for step in reversed(steps[:-1]):
        game.undo()
        assert game.position == step.position
    assert [game.redo() for _ in steps[1:]] == list(steps[1:])


@pytest.mark.parametrize("variant", ["classic", "hard"])
@pytest.mark.parametrize("stock_rule", ["when-stuck", "anytime"])
def test_always_taking_the_first_legal_move_ends_the_game(variant, stock_rule):
    for seed in range(scaled(200)):
        game = Game.from_seed(seed, variant, stock_rule)
        while game.status == "playing" and game.moves_made < 60:
            game.play(game.position.legal_moves[0])
        assert game.status != "playing"
