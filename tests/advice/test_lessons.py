import re
from functools import cache
from itertools import pairwise

import pytest

from notation.layout import locate
from notation.moves import DEAL
from scorpion_cli import Game, Position, guesses, review
from scorpion_cli.advice.judging import judge
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.advice.troubles import Harm
from scorpion_cli.engine.hidden import unseen_cards
from tests.games import BLUNDER, WIN, played
from tests.samples import some

STOCK_COVERS = (
    "classic/when-stuck/4s3s/KdQd/9s8s7s6s5s10d9d8d7d6d5d4d3d2dAd"
    "/Jh10h9h8h7h6h5h4h3h2hAh/KsQsJs/KhQhAs/-/Jd10s2s"
)
# The last move of each is a slip.
SLIPS = {
    "early-build": (
        lambda: played(BLUNDER[:6], 5),
        "9d-4 puts the Jd in the 10d's own tail, out of its reach; better is 5h-6, which turns up",
    ),
    "early-lift": (
        lambda: played(BLUNDER[:4], 5),
        "Kc-6 fills the last empty column, though the Ks needs one to free the Jh for the 10h;",
    ),
    "wrong-card": (
        lambda: played([*WIN[:9], "Kd-6"], 5),
        "better is Ks-6, which gives the Ks the column instead, so that 8d-4 turns up a card.",
    ),
    "early-deal": (
        lambda: dealt(STOCK_COVERS),
        "Dealing drops a card on the Qd, which the hidden Jd needs; better is Kd-7, which moves",
    ),
}


def dealt(line):
    game = Game.from_position(Position.from_line(line))
    game.play("deal")
    return game


@cache
def judged(kind):
    game = SLIPS[kind][0]()
    return judge(MoveOdds(game.steps[-2].position.masked()), game.moves[-1])


@pytest.mark.parametrize("kind", SLIPS)
def test_a_slip_has_its_kind_and_says_what_differs(kind):
    assert judged(kind).kind == kind
    assert SLIPS[kind][1] in judged(kind).lesson


def test_a_lesson_is_the_same_however_the_hidden_cards_lie():
    game = Game.from_position(next(guesses(played(BLUNDER[:5], 5).position)))
    game.play(BLUNDER[5])
    assert review(game).moves[0].lesson == judged("early-build").lesson


def along(position, moves):
    steps = [position.play(moves[0])]
    for move in moves[1:]:
        steps.append(steps[-1].position.play(move))
    assert not any(step.turned_up for step in steps[:-1])
    return steps[-1].position


def is_in_tail(position, card, other):
    column, depth = locate(position.columns, card) or (0, 52)
    return other in position.columns[column][depth + 1 :]


@pytest.mark.parametrize("seed", some([5, 37, 49, 56, 63, 391, 163029]))
def test_a_lesson_is_true_after_its_line_and_not_after_the_plan(seed):
    """Checked on the engine's own board, with every slip of a poor player."""
    game = Game.from_seed(seed)
    while game.position.legal_moves and game.moves_made < 25:
        game.play(game.position.legal_moves[0])
    slips = [
        (s.position, each)
        for s, each in zip(game.steps, review(game).moves, strict=False)
        if each.lesson
    ]
    assert slips
    for before, each in slips:
        assert len(each.lesson) <= 200 and each.lesson.count(".") == 1
        assert (each.line[0], each.plan[0]) == (each.move, each.best) and len(each.line) <= 8
        after, better = along(before, each.line), along(before, each.plan)
        named = re.findall(r"(hidden )?\b((?:10|[2-9AJQK])[cdhs])\b(?!-)", each.lesson)
        unseen = unseen_cards(before.masked())
        assert all(hidden for hidden, card in named if card in unseen)
        harm, card, _line, carrier = each.taught.trouble or [None] * 4
        if harm in (Harm.OWN_TAIL, Harm.LURE, Harm.LEFT_IN_TAIL):
            culprit = (carrier or card).builds_on
            is_built = (card.builds_on, card) in [p for c in better.columns for p in pairwise(c)]
            assert is_in_tail(after, card, culprit)
            assert " puts " not in each.lesson or not is_in_tail(before, card, culprit)
            assert (
                is_built
                or DEAL in each.plan
                or " ties " in each.lesson
                or not is_in_tail(better, card, culprit)
            )
        elif harm is Harm.NO_COLUMN:
            assert all(after.columns) == ("last empty column" in each.lesson)
