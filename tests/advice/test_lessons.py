import re
from functools import cache

import pytest

from notation import read_move
from notation.cards import UNKNOWN
from notation.layout import locate
from scorpion_cli import SlipKind, review
from scorpion_cli.advice import judging
from scorpion_cli.advice.lessons import Claim, Lesson, obstacle_in
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.hidden import unseen_cards
from scorpion_cli.solver.obstacles import Block
from scorpion_cli.solver.solution import decide
from tests.games import BLUNDER, WIN, played

# The last move of each is a slip.
SLIPS = {
    "an early build": ((BLUNDER[:6], 5), "early-build", "Play 5h-6 first: 9d-4 puts the Jd in "),
    "an early lift": ((BLUNDER[:4], 5), "early-lift", "Play 5h-5 first, and keep the column"),
    "the wrong king": (([*WIN[:9], "Kd-6"], 5), "wrong-card", "Give the column to the Kh: "),
    "an early deal": ((["deal"], 5, "classic", "anytime"), "early-deal", "Play Jc-5 before you"),
}


@cache
def taught(case):
    """The judgement, the lesson, and the guesses that the lesson rests on."""
    game, rested_on, find = played(*SLIPS[case][0]), [], judging.find_lesson

    def noting(view, slip, best, guesses):
        rested_on.extend(guesses)
        return find(view, slip, best, rested_on)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(judging, "find_lesson", noting)
        judgement = judging.judge(MoveOdds(game.steps[-2].position.masked()), game.moves[-1])
    return judgement, judgement.taught, rested_on


@pytest.mark.parametrize("case", SLIPS)
def test_a_slip_has_its_kind_and_one_short_sentence(case):
    judgement, lesson, _ = taught(case)
    words = lesson.sentence
    assert (judgement.kind, words[: len(SLIPS[case][2])]) == SLIPS[case][1:]
    named = set(re.findall(r"(?:10|[2-9AJQK])[cdhs]\b", words)) - {
        lesson.slip.card,
        lesson.best.card,
    }
    assert len(words) <= 160 and len(named) <= 4 and words.count(".") == 1


def claim_holds(claim, position, line):
    """Checked on the engine's own board, after the moves that the obstacle names."""
    stock = position.stock
    for move in line:
        position = position.play(move).position
    if claim.block is Block.NO_COLUMN:
        return all(position.columns) and not any(move.card is claim.card for move in line)
    column, depth = locate(position.columns, claim.card.builds_on)
    cards = position.columns[column]
    if claim.block is Block.STOCK:
        return cards[depth + 1] in stock
    return claim.card in cards[:depth] and {*claim.carriers} <= {move.card for move in line}


@pytest.mark.parametrize("case", [case for case in SLIPS if case != "an early deal"])
def test_a_lessons_claim_holds_in_a_third_of_the_guesses_that_only_the_best_move_wins(case):
    _, (view, slip, best, claim), guesses = taught(case)
    holding = 0
    for position in guesses:
        assert position.masked() == view
        verdicts = [decide(position.play(move).position)[0] for move in (best, slip)]
        assert verdicts == ["winnable", "unwinnable"]
        obstacle = obstacle_in(position, slip, best)
        if obstacle and obstacle[:2] == claim[:2]:
            assert obstacle.line[0] == slip and claim_holds(claim, position, obstacle.line)
            holding += 1
    assert 3 * holding >= len(guesses) >= 10


def test_a_lesson_is_the_same_however_the_hidden_cards_lie():
    game = played(BLUNDER[:6], 5)
    assert review(game).moves[5].lesson == taught("an early build")[1].sentence


def said(moves, slip, best, claim):
    view = played(moves, 5).position.masked()
    return Lesson(view, read_move(slip), read_move(best), claim).sentence


def test_a_lesson_says_that_no_column_is_free_only_if_the_board_shows_none():
    claim = Claim(Block.NO_COLUMN, UNKNOWN)
    assert said(BLUNDER[:3], "Kc-6", "5h-5", claim).endswith("after Kc-6 none is free.")
    assert said(BLUNDER[:3], "5h-5", "Kc-6", claim).endswith("take the columns first.")


def test_every_wording_fits_with_the_longest_cards():
    view = played(["9h-1", "Jc-5"], 5, "easy", "anytime").position.masked()
    tens = tuple(read_move(f"10{suit}").card for suit in "dhc")
    hidden = unseen_cards(view)[0]
    claims = [Claim(block, tens[0]) for block in Block] + [
        Claim(Block.OWN_TAIL, hidden, tens[n:]) for n in (1, 2)
    ]
    claims += [Claim(Block.NO_COLUMN, card) for card in (hidden, UNKNOWN, view.columns[0][3])]
    slips = [("7d-3", "10d-2"), ("10h-6", "10d-6"), ("10h-6", "10d-2"), ("d", "10d-2")]
    lessons = [
        Lesson(view, read_move(slip), read_move(best), claim)
        for slip, best in slips
        for claim in [*claims, None]
    ]
    assert {lesson.kind for lesson in lessons} == set(SlipKind)
    assert max(len(lesson.sentence) for lesson in lessons) <= 160
