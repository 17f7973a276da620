from itertools import islice
from random import Random
from statistics import mean

import pytest

from notation import read_move
from notation.layout import all_cards
from scorpion_cli import Game, Position, guesses, hint, odds
from scorpion_cli.advice.choices import Choices
from scorpion_cli.advice.hints import hinted_move
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.advice.wording import chance_in_words, percent
from scorpion_cli.engine.hidden import unseen_cards
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.packing import new_search, pack
from tests.games import WIN, played, random_table, run, table
from tests.samples import scaled, some


def can_be_won(position):
    """The bare search: to replay each win on the engine, as `decide` does, is most of the time."""
    return new_search(position.rules, MAX_NODES).find_win(*pack(position)) is not None


@pytest.mark.parametrize(
    "rules", [("classic", "when-stuck"), ("classic,runs=stay", "anytime"), ("classic", "reserve")]
)
def test_with_few_hidden_cards_the_odds_are_those_of_every_arrangement(rules):
    random, risks = Random(1), 0
    while risks < scaled(3):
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
        assert found.chance == len(winnable) / len(list(guesses(position)))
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
    move, reason = (found := hint(position)).move, found.reason
    assert (str(move), odds(position).keeps[move]) in (("Kh-3", 0.8), ("Ks-3", 0.8))
    assert "gives up 20% of that; no move gives up less" in reason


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
    monkeypatch.setattr("scorpion_cli.advice.sample._MAX_NODES", 1)
    position = Game.from_seed(5).position
    found = odds(position)
    assert (found.keeps, found.exact, found.chance) == ({}, False, None)
    assert "within the budget" in hint(position).reason


@pytest.mark.parametrize("stock_rule", ["when-stuck", "anytime", "reserve"])
def test_the_mean_chance_after_a_move_is_the_chance_before_it_times_its_keeps(stock_rule):
    random, costly, tables = Random(2), 0, 0
    while costly < scaled(2):
        position = random_table(random, "classic", stock_rule)
        if not 2 <= len(unseen_cards(position.masked())) <= 4 or not can_be_won(position):
            continue
        before, tables = odds(position), tables + 1
        if tables > scaled(10) and not any(0 < keeps < 1 for keeps in before.keeps.values()):
            continue  # most tables have no move that is a gamble, and a few of those will do
        for move in Choices(position.masked()).main:
            views = [each.play(move).position.masked() for each in guesses(position)]
            chances = {view: odds(view).chance for view in set(views)}
            assert mean(map(chances.get, views)) == pytest.approx(
                before.chance * before.keeps[move]
            )
            costly += 0 < before.keeps[move] < 1


@pytest.mark.parametrize(("seed", "made"), some([(5, 0), (42, 0), (5, 9), (5, 17)]))
def test_a_sampled_chance_is_near_that_of_other_guesses(seed, made):
    position = played(WIN[:made], seed).position
    truth = mean(map(can_be_won, islice(guesses(position, seed=1), 400)))
    assert odds(position).chance == pytest.approx(truth, abs=0.05, rel=0.25)


def test_guesses_that_differ_in_their_stock_alone_are_told_apart():
    position = Position.from_line(
        "classic/when-stuck/10h.7h6h5h2cAc/5c/Jh.3s2sKcQcJc10c9c8c7c/Ad"
        "/KdQdJd10d9d8d7d6d5d4d3d2dAs5s4sJs10s9s8s7s/KsQs8h4h3h2hAh4c3cKhQh/-/6c6s9h"
    )
    assert odds(position).guesses == sum(map(can_be_won, guesses(position))) == 83


def test_what_is_carried_from_move_to_move_changes_no_answer_and_saves_work():
    carried, work = None, [0, 0]
    for step in played(WIN[:5], 5).steps:
        view = step.position.masked()
        carried, fresh = MoveOdds(view, carried), MoveOdds(view)
        assert carried.odds() == fresh.odds()
        work = [work[0] + carried.sample.nodes, work[1] + fresh.sample.nodes]
    assert work[0] < 0.8 * work[1]


def test_the_hinted_move_is_the_same_with_and_without_the_odds_of_the_others(small_samples):
    for step in played(WIN[:5], 5).steps:
        view = step.position.masked()
        weighed = MoveOdds(view)
        weighed.odds()
        assert hinted_move(view) == hint(view).move == weighed.best.move


def test_guesses_are_spent_where_two_moves_are_close():
    clear, close = (odds(played(WIN[:made], 5).position) for made in (0, 9))
    assert 2 * clear.guesses < close.guesses


def test_every_move_that_turns_a_card_up_is_weighed_and_a_short_list_says_so(scorpion):
    view = played(["9h-1"], 5, "easy").position.masked()
    found, turning = odds(view), [cards[3] for cards in view.columns[:4]]
    assert {read_move(f"{card}-6") for card in turning} <= set(found.keeps)
    assert (found.whole, len(found.keeps) < len(view.legal_moves)) == (False, True)
    assert scorpion("hint --seed 5 --json").last["whole"] is True


@pytest.mark.parametrize(
    ("chance", "is_exact", "words"),
    [
        (0.045, False, "about 1 in 20 "),
        (0.002, False, "about 1 in 500 "),
        (0.42, True, "about 4 in 10 "),
        (0.94, False, "about 9 in 10 "),
        (1, False, "nearly every"),
        (1, True, "every"),
        (0, False, "hardly any"),
        (0, True, "no such"),
    ],
)
def test_a_chance_in_words_is_never_rounded_to_a_certainty(chance, is_exact, words):
    assert chance_in_words(chance, is_exact).startswith(words)
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]
