from itertools import islice
from random import Random
from statistics import mean

import pytest

from notation import read_move
from notation.layout import all_cards
from notation.moves import DEAL
from scorpion_cli import Game, Position, guesses, hint, odds, review
from scorpion_cli.advice.budget import Budget
from scorpion_cli.advice.hints import hinted_move
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.advice.wording import chance_in_words, percent
from scorpion_cli.engine.unknown_cards import unseen_cards
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.packing import new_search, pack
from tests.games import WIN, played, random_table, run, table
from tests.samples import scaled


def can_be_won(position):
    """The bare search: to replay each win on the engine, as `decide` does, is most of the time."""
    return new_search(position.rules, MAX_NODES).find_win(*pack(position)) is not None


def keeps_of_every_plan(tables, first):
    """By trying every line from this move on every table. None if the lines are too many."""
    most, waiting, reached = 0, [(tables, first)], set()
    while waiting and most < len(tables):
        now, move = waiting.pop()
        step = now[0].play(move)
        if step.position in reached:
            continue
        reached.add(step.position)
        if len(reached) > 300:
            return None
        after = [each.play(move).position for each in now]
        wins = sum(map(can_be_won, after))
        if step.turned_up or move == DEAL or step.position.status == "won":
            most = max(most, wins)
        elif wins > most:
            waiting += ((after, later) for later in step.position.legal_moves)
    return most / len(tables)


@pytest.mark.parametrize(
    "rules", [("classic", "when-stuck"), ("classic,runs=stay", "anytime"), ("classic", "reserve")]
)
def test_with_few_hidden_cards_keeps_is_that_of_the_best_of_all_plans(rules):
    random, risks = Random(1), 0
    while risks < scaled(4):
        position = random_table(random, *rules)
        if not 2 <= len(unseen_cards(position.masked())) <= 4 or not can_be_won(position):
            continue
        winnable = list(filter(can_be_won, guesses(position)))
        found = odds(position)
        for move, keeps in found.keeps.items():
            if (truth := keeps_of_every_plan(winnable, move)) is not None:
                assert keeps == truth, (position.line, move)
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
    assert reason.endswith("even the best plan risks about a fifth of your chances")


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


def test_a_spent_budget_gives_no_figure():
    found = hint(Game.from_seed(5).position, budget=Budget(nodes_for_a_guess=1))
    assert (found.odds.keeps, found.odds.exact, found.odds.chance) == ({}, False, None)
    assert "within the budget" in found.reason


def test_the_order_of_moves_that_turn_nothing_up_does_not_change_what_they_cost():
    def cost(order):
        game = Game.from_position(played("5h-3 9h-3 Jc-5 7d-3".split(), 5).position)
        for move in order.split():
            game.play(move)
        found = review(game)
        assert "!" not in [each.mark for each in found.moves]
        return 1 - found.accuracy

    assert 0.15 < cost("9d-4 2c-1") == pytest.approx(cost("2c-1 9d-4"), abs=0.08)


def test_hints_follow_their_plan_to_a_card_turned_up():
    position = played("5h-3 9h-3 Jc-5 7d-3".split(), 5).position
    plan = hint(position).plan
    assert len(plan) > 1
    for made, move in enumerate(plan, 1):
        assert hint(position).move == move
        position, _move, turned_up, _suits = position.play(move)
        assert bool(turned_up) == (made == len(plan))


def test_a_move_whose_searches_ran_out_is_not_called_safe():
    found = hint(Game.from_seed(78, "classic", "anytime").position)
    if DEAL in found.odds.keeps:
        assert found.odds.keeps[DEAL] < 0.6
    else:
        assert not found.odds.whole and "not every move was weighed" in found.reason


def test_with_no_card_hidden_hints_win_and_a_move_that_loses_is_a_mistake():
    start = Position.from_line(
        "easy/when-stuck/5s6s7s8s9s3d4dAhAs2s3s4s/Ks2h3h4h5h6h7h5d6d7d8d9d10dJd10sJsQs/8h9h"
        "/5c6c7c8c9c10cJcQcKcQdKd/Ad2dKh10hJhQh/Ac2c3c4c/-/-"
    )
    game = Game.from_position(start)
    while game.status == "playing" and game.moves_made < 100:
        game.play(hinted_move(game.position))
    assert game.status == "won"
    (game := Game.from_position(start)).play("Kd-7")
    assert review(game).cause == "mistake"


def test_a_table_with_few_winnable_guesses_still_gets_its_odds():
    game = Game.from_seed(63, "hard")
    while game.moves_made < scaled(24) and (move := hint(game.position).move):
        assert move in game.position.legal_moves
        game.play(move)


def test_a_sampled_chance_is_seldom_far_from_that_of_other_guesses():
    far = 0
    for seed, made in [(5, 0), (42, 0), (5, 9), (5, 17), (37, 0), (49, 0)]:
        position = played(WIN[:made], seed).position
        truth = mean(map(can_be_won, islice(guesses(position, seed=1), 600)))
        chance = MoveOdds(position.masked()).sample.chance
        far += chance != pytest.approx(truth, abs=0.05, rel=0.25)
    assert far <= 1


def test_guesses_that_differ_in_their_stock_alone_are_told_apart():
    position = Position.from_line(
        "classic/when-stuck/10h.7h6h5h2cAc/5c/Jh.3s2sKcQcJc10c9c8c7c/Ad"
        "/KdQdJd10d9d8d7d6d5d4d3d2dAs5s4sJs10s9s8s7s/KsQs8h4h3h2hAh4c3cKhQh/-/6c6s9h"
    )
    assert odds(position).guesses == sum(map(can_be_won, guesses(position))) == 83


def test_what_is_carried_from_move_to_move_changes_no_answer_and_saves_work():
    carried, work = None, [0, 0]
    for step in played(WIN[:5], 5).steps[2:]:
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
        assert hinted_move(view) == hint(view).move == weighed.best.moves[0]


def test_guesses_are_spent_where_every_plan_has_a_risk():
    clear, close = odds(Game.from_seed(172).position), odds(played(WIN[:9], 5).position)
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
