from scorpion_cli import Game, review
from scorpion_cli.advice.losing_move import find_losing_move
from scorpion_cli.solver import MAX_NODES
from tests.games import BLUNDER, LOSS, WIN, played


def analyze(game):
    return find_losing_move(game, MAX_NODES)


def facts(analysis):
    return analysis.winnable, analysis.losing_move, analysis.better


def test_the_losing_move_and_a_better_one():
    analysis = analyze(played(BLUNDER, 5))
    assert (analysis.winnable, analysis.losing_move, analysis.decided) == (True, 6, True)
    assert str(analysis.better) in ("10d-1", "5h-6")
    assert played([*BLUNDER[:5], *analysis.win], 5).status == "won"


def test_a_game_is_thrown_away_before_it_is_over():
    assert [analyze(played(BLUNDER[:n], 5)).losing_move for n in (5, 6, 7)] == [None, 6, 6]


def test_no_move_lost_a_deal_that_could_not_be_won():
    assert facts(analyze(played(LOSS))) == (False, None, None)


def test_no_move_lost_a_won_game():
    assert facts(analyze(played(WIN, 5))) == (True, None, None)


def test_a_spent_budget_gives_no_guess():
    analysis = review(Game.from_seed(5), max_nodes=2).analysis
    assert (analysis.winnable, analysis.losing_move, analysis.decided) == (None, None, False)
