import re
from dataclasses import replace
from datetime import date
from math import prod
from types import SimpleNamespace

import pytest

from notation import parse_games, read_move
from notation.layout import renamed
from scorpion_cli import Game, Judgement, Position, ease, odds, review, solve
from scorpion_cli.advice.budget import Budget
from scorpion_cli.advice.hints import hint, hinted_move
from scorpion_cli.advice.levels import Level, has_level
from scorpion_cli.advice.review import diagnose, for_the_player
from scorpion_cli.solver.solution import decide
from tests.games import (
    BLUNDER,
    LOSS,
    VIEW_42,
    WIN,
    layout_text,
    played,
    put,
    read_one,
    record_text,
    written,
)
from tests.samples import some


def test_a_mistake_is_marked_and_explained():
    found = review(played(BLUNDER[:7], 5))
    assert [each.mark for each in found.moves] == [None, None, None, "?", None, "?", None]
    assert [each.winnable for each in found.moves] == [True] * 5 + [False] * 2
    assert (found.cause, found.analysis.losing_move) == ("mistake", 6)
    assert found.moves[5].best_keeps - found.moves[5].keeps >= 0.15
    assert found.why == "9d-4 puts the Jd in the 10d's own tail, out of its reach"
    assert "for example" in found.proof
    slips = found.moves[3], found.moves[5]
    assert [each.kind for each in found.moves if each.lesson] == ["cut", "cut"]
    assert found.slips == 2
    assert found.accuracy == pytest.approx(prod(each.keeps / each.best_keeps for each in slips))
    assert found.chances[:-1] == tuple(each.chance for each in found.moves)
    assert found.chances[-1] == odds(played(BLUNDER[:7], 5).position).chance


def test_the_verdict_the_variation_and_the_win_start_with_the_best_move_if_that_wins(scorpion):
    game = record_text("10s Ah 5h Qc Jc 8h".split(), 163029)
    found = scorpion("review - --json", game).last
    assert (found["better"], found["cause"]) == ("8s-4", "bad-luck")
    assert "as good as any" not in found["verdict"]
    assert "\n(8s-4 " in scorpion("review - --reveal", game).out


def test_where_the_best_move_loses_too_that_is_said():
    found = diagnose(played([*WIN[:9], "Kd-6"], 5))
    assert [str(found.losing.best), str(found.analysis.better)] == ["Kh-6", "Ks-6"]
    assert found.verdict.endswith("Kh-6 would have lost too, and Ks-6 won")
    best_wins = replace(found, losing=replace(found.losing, best=read_move("Ks-6")))
    assert best_wins.why_not_the_best is None


def test_bad_luck_names_the_hidden_card_that_lay_in_the_way():
    game = played("7c-1 Jd-2 10h-5 9s-3 Qs-1 8c-1 2h-3 deal Ac-2".split(), 194)
    found = review(game)
    card, column, other = found.unlucky_card
    before = game.steps[-2].position
    assert found.cause == "bad-luck"
    assert card in before.columns[column - 1][: before.face_down[column - 1]]
    swapped = Position.from_layout(renamed(before.layout, {card: other, other: card}))
    assert solve(swapped.play(game.moves[-1]).position).verdict == "winnable"
    assert found.why.startswith(
        f"you could not see that the {card} lay face down in column {column}"
    )
    assert "losing move" not in found.losing_move_in_words
    assert card not in for_the_player(game, found, reveal=False).why


@pytest.mark.parametrize("flags", ["", "--json", "--format html"])
def test_a_review_that_runs_out_of_budget_says_so_in_each_format(scorpion, set_budget, flags):
    set_budget(Budget(nodes_for_a_slow_review=1))
    game = record_text(WIN[:3], 5, "stock-rule: anytime\n")
    out = scorpion(f"review - --max-nodes 1000 {flags}", game, status=4).out
    assert "the budget ran out, so 2 moves were not weighed" in out


def test_the_losing_move_is_weighed_though_the_budget_has_run_out():
    game = played("Jc-7 10d-1 Kc-7 Ad-1".split(), 391, "classic", "anytime")
    found = review(game, max_nodes=2000, budget=Budget(nodes_for_a_slow_review=1))
    assert (found.is_cut_short, found.unweighed, found.analysis.losing_move) == (True, 2, 4)
    assert found.losing.keeps is not None and found.cause == "bad-luck"


@pytest.mark.parametrize(
    ("shares", "cause", "words"),
    [
        ({}, None, "too small to weigh it"),
        ({"chance": 0.5}, None, "too small to weigh it"),
        ({"chance": 0.0}, "bad-luck", "it was bad luck"),
        ({"chance": 0.3, "keeps": 0.72, "best_keeps": 1.0}, "bad-luck", "was no slip"),
    ],
)
def test_the_cause_and_the_verdict_agree_where_there_are_few_guesses(
    small_samples, shares, cause, words
):
    game = played(BLUNDER[:6], 5)
    found = replace(diagnose(game), losing=Judgement(game.moves[-1], **shares))
    assert found.cause == cause and words in found.verdict


def test_the_search_for_a_rare_deal_ends_on_a_budget(scorpion, set_budget):
    set_budget(Budget(nodes_for_a_deal=20_000))
    for flags in ("--fair", "--level tough --variant easy,face-down=0000000"):
        assert "too rare" in scorpion(f"deal --seed 4 {flags}", status=4).err


@pytest.mark.parametrize("seed", some([5, 37, 49, 56]))
def test_a_level_is_the_same_when_the_games_stop_early(seed):
    position = Game.from_seed(seed).position
    found = [level for level in Level if has_level(position, level, lambda moves: None)]
    assert found == [Level.of(ease(position))]


def test_a_loss_by_the_hints_is_bad_luck():
    game = Game.from_seed(37)
    while decide(game.position)[0] == "winnable":
        game.play(hinted_move(game.position.masked()))
    assert diagnose(game).cause == "bad-luck"


def test_a_deal_that_could_not_be_won_and_a_game_that_was_not_lost():
    assert [diagnose(game).cause for game in (played(LOSS), played(WIN, 5))] == ["deal", None]


def test_a_mark_rests_on_many_guesses():
    assert review(played(BLUNDER[:4], 5)).moves[3].guesses >= 160


def test_the_only_good_move_is_praised_and_the_only_move_is_not():
    def mark(index, move):
        game = Game.from_position(played(WIN[:index], 5).position)
        game.play(move)
        return review(game).moves[0].mark

    assert (mark(19, hint(played(WIN[:19], 5).position).move), mark(20, WIN[20])) == ("!", None)


def test_the_record_keeps_the_writers_marks_and_a_second_review_changes_nothing(scorpion, golden):
    out = scorpion("review -", record_text([*BLUNDER[:3], "Kc-6!?", *BLUNDER[4:7]], 5)).out
    record = read_one(out)
    assert (written(record.moves), record.marks, list(record.variations)) == (
        BLUNDER[:7],
        {3: "!?", 5: "?"},
        [3, 5],
    )
    assert scorpion("review -", out).out == out
    assert out == golden


def test_a_game_with_unknown_cards_is_judged_on_its_choices(scorpion):
    found = scorpion("review - --json", layout_text(VIEW_42, "?? ?? ??") + LOSS[0]).last
    assert (found["winnable"], found["cause"], found["moves"][0]["winnable"]) == (None, None, None)


def test_a_better_move_that_turns_up_an_unknown_card_is_named_in_a_comment(scorpion):
    table = (
        "classic/when-stuck/xxxx.3c2cKdQd6h5h4h6c/xxxxxx.6sJh10h9h8h7h8c/xxxx.3s2s"
        "/xxxx.5d4d3hJd10d9d8d7d/4cKhQh2hJs/Ks6d/Kc7s5sAcQcJc10c9s/xxxxxx"
    )
    out = scorpion("review -", f"{table}\n6d-4").out
    assert read_one(out).variations == {}
    assert re.search(r"\[%plan 0] \[%next 5d-6] \S+ \S+ The better plan; next comes", out)
    assert scorpion("review -", out).out == out
    assert "5d-6" in scorpion("review - --format html", out).out


def test_ease_is_the_same_every_time():
    position = Game.from_seed(5).position
    assert 0 < ease(position) == ease(position) < 1
    assert (ease(Game.from_seed(42).position), ease(played(WIN[:50], 5).position)) == (0, 1)
    assert [Level.of(each) for each in (0.5, 0.499, 0.1, 0.099)] == [
        "gentle",
        "medium",
        "medium",
        "tough",
    ]


def level_of(state):
    return Level.of(ease(Game.from_seed(int(state["seed"])).position))


@pytest.mark.parametrize("level", Level)
def test_a_deal_of_each_level(scorpion, level):
    assert [
        level_of(state)
        for state in scorpion(f"play --json --level {level}", f"new\nnew {level}").objects
    ] == [level] * 3


def test_a_newcomer_starts_on_a_gentle_deal(scorpion):
    assert level_of(scorpion("play --json").last) == "gentle"


def test_a_fair_deal_is_won_by_hints_that_risk_nothing(scorpion):
    game = Game.from_record(read_one(scorpion("deal --seed 171 --fair").out))
    assert game.seed == 172
    while game.status == "playing":
        advice = hint(game.position)
        assert advice.odds.keeps[advice.move] == 1
        game.play(advice.move)
    assert game.status == "won"


def test_the_deal_of_the_day(scorpion, monkeypatch):
    calendar = SimpleNamespace(today=lambda: date(2031, 2, 3))
    monkeypatch.setattr("scorpion_cli.advice.dealing.date", calendar)
    (first,) = parse_games(scorpion("deal --winnable --seed 20310203000").out)
    put("home/a.sco", record_text(LOSS))
    states = scorpion("play --daily --json", "new\nnew daily").objects
    assert [state["seed"] == str(first.seed) for state in states] == [True, False, True]


def test_new_takes_several_words(scorpion):
    assert "'soft' is no deal number" in scorpion("play --seed 1", "new daily soft", status=1).err
