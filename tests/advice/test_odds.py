from itertools import islice
from random import Random

import pytest

from notation import read_move
from notation.layout import all_cards
from scorpion_cli import Game, Position, guesses, hint, odds
from scorpion_cli.advice.hints import share_in_words
from scorpion_cli.engine.hidden import unseen_cards
from scorpion_cli.solver.solution import decide
from tests.games import WIN, played, random_table, run, table


def can_be_won(position):
    return decide(position)[0] == "winnable"


@pytest.mark.parametrize(
    "rules", [("classic", "when-stuck"), ("classic,runs=stay", "anytime"), ("classic", "reserve")]
)
def test_with_few_hidden_cards_the_odds_are_those_of_every_arrangement(rules):
    random, risks = Random(1), 0
    while risks < 3:
        position = random_table(random, *rules)
        if not 2 <= len(unseen_cards(position.masked())) <= 4 or not can_be_won(position):
            continue
        winnable = list(filter(can_be_won, guesses(position)))
        found = odds(position)
        bases = {column[0] for column in position.columns if column}
        for move, keeps in found.keeps.items():
            if move.card not in bases or position.columns[move.column - 1]:
                assert keeps == sum(
                    can_be_won(each.play(move).position) for each in winnable
                ) / len(winnable)
                risks += 0 < keeps < 1
        assert (found.exact, found.guesses) == (True, len(winnable))
        assert list(found.keeps.values()) == sorted(found.keeps.values(), reverse=True)


def test_a_shift_is_hinted_where_dealing_loses():
    position = table(f"{run('Kh', '6h')} 2h 3h", stock="5h 4h Ah").position
    keeps = odds(position).keeps
    assert (hint(position).move.card, keeps[hint(position).move]) == ("Kh", 1)
    assert keeps[read_move("deal")] < 1


def test_a_shift_that_only_puts_the_choice_off_is_not_hinted():
    position = Position.from_line(
        "classic/when-stuck/Ad.KsQsJs/10sJd.7dKhQhJh8s8c10c9c/-"
        "/8d.6d5d4d3d2d10h9h8h7h6hJc5s4sQc9s5h4h3h2hAh7s6s/3s2sAs10d9d/KdQd/Kc7c6c5c4c3c2cAc/-"
    )
    move, reason = hint(position)
    assert (str(move), odds(position).keeps[move]) in (("Kh-3", 0.8), ("Ks-3", 0.8))
    assert "keeps the game alive in 8 of 10 cases" in reason


def test_guesses_look_like_the_view_and_depend_on_it_alone():
    position = played(WIN[:3], 5).position
    drawn = list(islice(guesses(position), 20))
    assert (
        drawn
        == list(islice(guesses(position.masked()), 20))
        != list(islice(guesses(position, seed=1), 20))
    )
    assert len(set(drawn)) == 20
    for each in drawn:
        assert each.masked() == position.masked()
        assert sorted(all_cards(each.layout)) == sorted(all_cards(position.layout))


def test_a_spent_budget_is_no_loss(monkeypatch):
    monkeypatch.setattr("scorpion_cli.advice.odds._MAX_NODES", 1)
    position = Game.from_seed(5).position
    found = odds(position)
    assert (found.keeps, found.exact, found.undecided > 0) == ({}, False, True)
    assert "within the budget" in hint(position).reason


@pytest.mark.parametrize(
    ("share", "count", "words"),
    [(0.88, 160, (9, 10)), (0.998, 500, (99, 100)), (0.002, 500, (1, 100)), (2 / 3, 6, (4, 6))],
)
def test_a_share_in_words_is_never_rounded_to_a_certainty(share, count, words):
    assert share_in_words(share, count) == words
