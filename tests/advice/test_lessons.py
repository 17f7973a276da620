"""Each claim of a lesson is true on the board, and each sentence that a lesson can be is right."""

import re
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import pytest

from notation import Card, read_move
from notation.language import set_language, with_suit_signs
from notation.moves import DEAL
from scorpion_cli import Game, SlipKind, guesses, review, solve
from scorpion_cli.advice import lessons
from scorpion_cli.advice.judging import judge, judge_every_move
from scorpion_cli.advice.lesson_words import lesson_in_words
from scorpion_cli.advice.lessons import Lesson
from scorpion_cli.advice.levels import careless_moves
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.advice.tracing import Hitch, Stop
from scorpion_cli.advice.wording import rough_share
from scorpion_cli.engine.unknown_cards import unseen_cards
from scorpion_cli.solver.knots import Knot
from scorpion_cli.terminal.side_lines import lines_of
from tests.face_up import along, chain_lengths, is_in_own_tail, turned
from tests.games import BLUNDER, played, run, table
from tests.samples import some

EXAMPLE = "5h-3 9h-3 Jc-5 7d-3".split()
KNOTTED = "6d-2 8s-5 2c-4 2h-4 As-1 Kc-6 3d-4 Kh-7 6s-1 deal 8d-1 10d-2".split()


@cache
def example():
    return judge(MoveOdds(played(EXAMPLE, 5).position.masked()), read_move("9d-4"))


def test_a_cut_tells_the_chain_that_was_there_and_what_stops_it_now():
    assert example().kind == "cut"
    assert example().lesson == (
        "Kc-6 Qh-5 10d-6 would have turned up a card in column 4."
        " Now the Jd lies in the tail of the 10d, which needs it."
    )
    with with_suit_signs():
        assert "Kc-6 Qh-5 10d-6 would" in example().lesson
        assert "the J♦ lies in the tail of the 10♦" in example().lesson


def test_a_lesson_is_the_same_however_the_hidden_cards_lie():
    game = Game.from_position(next(guesses(played(EXAMPLE, 5).position)))
    game.play("9d-4")
    assert review(game).moves[0].lesson == example().lesson


def test_why_a_drill_and_a_review_tell_one_cost(scorpion):
    view = played(BLUNDER[:5], 5).position.masked()
    (asked,) = (each for each in judge_every_move(view) if str(each.move) == "9d-4")
    reviewed = review(played(BLUNDER[:6], 5)).moves[5]
    assert (asked.keeps, asked.best_keeps) == (reviewed.keeps, reviewed.best_keeps)


@pytest.mark.parametrize(
    ("share", "words"),
    [
        (0.06, "a few"),
        (0.17, "about a fifth"),
        (0.32, "about a third"),
        (0.99, "nearly all"),
        (1, "all"),
    ],
)
def test_a_cost_is_told_in_rough_words(share, words):
    assert rough_share(share) == f"{words} of your chances"


def slips_of_a_careless_game(seed, *rules):
    game = Game.from_seed(seed, *rules)
    random = Random(seed)
    while game.moves_made < 30 and (moves := careless_moves(game.position)):
        game.play(random.choice(moves))
    judged = zip(game.steps, review(game).moves, strict=False)
    return [(step.position, each) for step, each in judged if each.kind]


GAMES = [(seed,) for seed in (56, 87, 214, 5, 37, 49, 57, 58, 63, 65, 100, 109)]
GAMES += [
    (13, "three-blind-mice"),
    (5, "classic,runs=stay"),
    (1, "scorpion-ii"),
    (5, "classic", "anytime"),
]


@pytest.mark.parametrize("game", some(GAMES), ids=str)
def test_every_claim_is_true_on_the_board(game):
    """The kind and the claim are checked against a plain search, on the engine's own board."""
    slips = slips_of_a_careless_game(*game)
    assert slips
    for before, judged in slips:
        lesson = judged.taught
        assert (judged.line[0], judged.plan[0]) == (judged.move, judged.best)
        assert len(judged.lesson) <= 240 and judged.lesson.replace("...", "").count(".") <= 2
        named = re.findall(r"\b((?:10|[2-9AJQK])[cdhs])\b", judged.lesson)
        assert not set(named) & set(unseen_cards(before.masked()))
        assert judged.kind in ("knot", kind_by_plain_search(before, lesson))
        assert (judged.kind == "knot") == isinstance(lesson.claim, lessons.TiesKnot)
        CHECKS[type(lesson.claim)](before, lesson, lesson.claim)


def open_columns(before, moves):
    """The columns in which a line turns a card up, or leaves a chain."""
    after, unknown = along(before, moves)
    return {*turned(before, after), *chain_lengths(after, unknown)}


def kind_by_plain_search(before, lesson):
    slip = lesson.played[0]
    had = chain_lengths(before)
    after, unknown = along(before, [slip])
    if slip == DEAL:
        return "idle" if had else "choice"
    if unknown or not had:
        return "choice"
    has = chain_lengths(after)
    if (had.keys() - has.keys()) & open_columns(before, lesson.better):
        return "cut"
    return "choice" if any(has.get(column, 99) < had[column] for column in had) else "idle"


def check_knot(before, lesson, claim):
    for guess in islice(guesses(before), 5):
        assert solve(guess.play(lesson.played[0]).position).verdict == "unwinnable"
    after = before.play(lesson.played[0]).position
    assert not claim.buried or is_in_own_tail(after, claim.buried)
    assert not set(claim.kings) & {column[0] for column in after.columns if column}


def check_cut(before, lesson, claim):
    after = before.play(lesson.played[0]).position
    assert claim.column in turned(before, along(before, claim.moves)[0])
    assert claim.column not in chain_lengths(after)
    assert claim.is_played == (claim.moves == lesson.better)
    assert claim.is_played or len(claim.moves) == chain_lengths(before)[claim.column]
    if claim.stop:
        stopped = along(after, claim.stop.after)[0]
        assert claim.stop.card in [move.card for move in claim.moves]
        if claim.stop.hitch is Hitch.NO_COLUMN:
            assert all(stopped.columns)
        else:
            assert is_in_own_tail(stopped, claim.stop.card)


def put_in_empty_columns(position, moves):
    cards = []
    for move in moves:
        cards += [move.card] if position.kind_of(move) in ("lift", "park") else []
        position = position.play(move).position
    return cards


def buried_by(before, moves):
    after = along(before, moves)[0]
    hidden = unseen_cards(before.masked())
    cards = (card for column in after.columns for card in column if card not in hidden)
    buried = (c for c in cards if c.builds_on not in hidden and is_in_own_tail(after, c))
    return {card for card in buried if not is_in_own_tail(before, card)}


def check_deal(before, lesson, claim):
    assert lesson.played == (DEAL,) and DEAL not in lesson.better


def check_spent_column(before, lesson, claim):
    assert put_in_empty_columns(before, lesson.played[:1])
    assert not put_in_empty_columns(before, lesson.better)


def check_fewer_columns(before, lesson, claim):
    counts = [along(before, line)[0].columns.count(()) for line in (lesson.played, lesson.better)]
    assert counts == [claim.after_slip, claim.after_better] and counts[0] < counts[1]


def check_burial(before, lesson, claim):
    assert claim.card in buried_by(before, lesson.played[: lesson.played.index(claim.move) + 1])
    assert not buried_by(before, lesson.better)


def check_lost_chain(before, lesson, claim):
    had = chain_lengths(before)
    assert claim.column in had.keys() - open_columns(before, lesson.played)
    assert had.keys() <= open_columns(before, lesson.better)
    assert claim.is_played == (claim.column in turned(before, along(before, lesson.better)[0]))


def check_misgiven_column(before, lesson, claim):
    assert put_in_empty_columns(before, lesson.played[:1]) == [lesson.played[0].card]
    others = put_in_empty_columns(before, lesson.better)
    assert claim.other in others and lesson.played[0].card not in others


def check_nothing(before, lesson, claim):
    assert lesson.kind in ("idle", "choice")


CHECKS = {
    lessons.TiesKnot: check_knot,
    lessons.CutsChain: check_cut,
    lessons.DealsEarly: check_deal,
    lessons.SpendsColumn: check_spent_column,
    lessons.LeavesFewerColumns: check_fewer_columns,
    lessons.Buries: check_burial,
    lessons.LosesChain: check_lost_chain,
    lessons.MisgivesColumn: check_misgiven_column,
    lessons.ShowsNothing: check_nothing,
}


def line(text):
    return tuple(map(read_move, text.split()))


def every_sentence():
    """A lesson for each branch of the words. These are made up, and are not true of the board."""
    view = played(EXAMPLE, 5).position.masked()
    chain, slip = line("Kc-6 Qh-5 10d-6"), line("9d-4 Kh-6 3c-5")
    ten, king = Card("10d"), Card("Kc")
    knotted = table(f"{run('Kh', '5h')} 3h Ah 4h 2h", "Ks", run("Qs")).position
    short_ring = [Card("3h"), Card("Ah")]
    long_ring = [Card(name) for name in ("3h", "Ah", "4h", "2h")]
    claims = [
        ("knot", lessons.TiesKnot(Knot(knotted, long_ring, long_ring, False))),
        ("knot", lessons.TiesKnot(Knot(knotted, long_ring, long_ring, True))),
        ("knot", lessons.TiesKnot(Knot(knotted, short_ring, [], True), kings=(king,))),
        ("knot", lessons.TiesKnot(Knot(knotted, short_ring, [], False), kings=(king, Card("Ks")))),
        ("knot", lessons.TiesKnot(Knot(knotted, short_ring, [], False), buried=ten)),
        ("knot", lessons.TiesKnot(Knot(knotted, short_ring, [], False))),
        ("cut", lessons.CutsChain(4, chain, True, Stop(Hitch.OWN_TAIL, ten))),
        ("cut", lessons.CutsChain(4, chain, True, Stop(Hitch.OWN_TAIL, ten, chain[:2]))),
        ("cut", lessons.CutsChain(4, chain * 4, False, Stop(Hitch.NO_COLUMN, king))),
        ("cut", lessons.CutsChain(4, chain, False, None)),
        ("choice", lessons.LeavesFewerColumns(0, 1)),
        ("choice", lessons.LeavesFewerColumns(1, 2)),
        ("choice", lessons.Buries(ten, slip[1])),
        ("choice", lessons.LosesChain(4, True)),
        ("choice", lessons.LosesChain(3, False)),
        ("choice", lessons.MisgivesColumn(king)),
    ]
    either_kind = [lessons.DealsEarly(), lessons.SpendsColumn(), lessons.Buries(ten, slip[0])]
    either_kind.append(lessons.ShowsNothing())
    yield from (Lesson(view, slip, chain, SlipKind(kind), claim) for kind, claim in claims)
    for claim in either_kind:
        yield Lesson(view, slip, chain, SlipKind.IDLE, claim)
        yield Lesson(view, slip, line("2c-1 deal"), SlipKind.CHOICE, claim)
    opening = played([], 5).position.masked()
    yield Lesson(opening, line("5h-3"), line("Jc-5"), SlipKind.CHOICE, lessons.SpendsColumn())
    nearly_won = table(run("Kh", "2h"), "Ah").position
    yield Lesson(nearly_won, slip, line("Ah-1"), SlipKind.CHOICE, lessons.ShowsNothing())
    yield judge(MoveOdds(played(KNOTTED, 3100004).position.masked()), read_move("7d-1")).taught


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_sentence_that_a_lesson_can_be(golden, language):
    made = list(every_sentence())
    set_language(language)
    texts = list(map(lesson_in_words, made))
    assert len(set(texts)) == len(texts)
    assert "".join(f"{text}\n" for text in texts) == golden


def test_a_line_is_offered_only_where_it_is_longer_than_the_slip():
    lesson = example().taught
    only_the_slip = replace(example(), taught=lesson._replace(played=lesson.played[:1]))
    assert [*lines_of(lesson.view, example())] == ["line", "plan"]
    assert [*lines_of(lesson.view, only_the_slip)] == ["plan"]
