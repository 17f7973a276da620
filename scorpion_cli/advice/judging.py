"""One move beside the best, on what the player could see."""

from dataclasses import dataclass, field
from math import sqrt

from notation import Card, Move
from scorpion_cli.advice.choices import Choice
from scorpion_cli.advice.lessons import GUESSES_FOR_A_LESSON, Lesson, SlipKind, find_lesson
from scorpion_cli.advice.odds import ROUNDS, MoveOdds

# A move that keeps so much less than the best earns the mark, and is a slip.
SLIP_MARKS = {0.5: "??", 0.15: "?", 0.05: "?!"}
_GAP_FOR_PRAISE = 0.15
# How many winnable guesses there are in turn, while the sample's noise could change the mark.
_SAMPLES = (64, 160, 400)
_SAMPLE_IF_SAFE = 24  # for a build that cannot lose any of them
_FEWEST_FOR_A_MARK = 25
_STANDARD_ERRORS = 2
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Judgement:
    """One move of a `Review`, beside the best one. A field is None if there is nothing to say."""

    move: Move
    keeps: float | None = None
    best: Move | None = None
    best_keeps: float | None = None
    mark: str | None = None
    winnable: bool | None = None  # the truth after the move, with every card seen
    guesses: int = 0  # how many winnable ones the shares rest on
    chance: float | None = None  # before the move
    taught: Lesson | None = field(default=None, repr=False)  # by a slip

    @property
    def share_kept(self) -> float:
        """Of the chance that the best move keeps."""
        return (self.keeps or 0) / self.best_keeps if self.best_keeps else 1

    @property
    def kind(self) -> SlipKind | None:
        return self.taught.kind if self.taught else None

    @property
    def lesson(self) -> str | None:
        return self.taught.sentence if self.taught else None

    @property
    def cards(self) -> tuple[Card, ...]:
        """The face-up cards that the lesson is about."""
        return self.taught.cards if self.taught else ()


def judge(odds: MoveOdds, move: Move) -> Judgement:
    sample, chance = odds.sample, odds.chance
    has_choice = chance != 0 and odds.choices.all
    if not (has_choice and (count := sample.draw(_SAMPLE_IF_SAFE) or sample.draw(ROUNDS[0]))):
        return Judgement(move, chance=chance)
    played, mark = odds.choices.of(move), None
    if played and len(odds.choices.all) > 1:
        mark, count = _settled_mark(odds, played, count)
    if played and set(sample.verdicts(played, count)) == {None}:
        return Judgement(move, chance=chance)
    is_safe = played and not sample.misses(played, count, 1)
    best = played if played and is_safe else odds.leader(count)
    # A move that only puts the choice off keeps as much as the best choice does.
    keeps, best_keeps = odds.share(played or best, count), odds.share(best, count)
    best_move = move if played and keeps >= best_keeps else best.move
    is_slip = mark in SLIP_MARKS.values()
    lesson = _lesson(odds, move, played, best, count) if played and is_slip else None
    shares = keeps, best_move, max(keeps, best_keeps)
    return Judgement(move, *shares, mark, guesses=count, chance=chance, taught=lesson)


def _settled_mark(odds: MoveOdds, played: Choice, count: int) -> tuple[str | None, int]:
    """The mark, and how many winnable guesses it took to be sure of it."""
    sample = odds.sample
    is_safe = all(sample.is_safe(played, guess) for guess in sample.winnable[:count])
    for size in (_SAMPLE_IF_SAFE, *_SAMPLES) if is_safe else _SAMPLES:
        count = sample.draw(size)
        mark, is_clear = _mark(odds, played, count)
        is_enough = is_clear and size >= _SAMPLES[1] if mark else is_clear or size >= _SAMPLES[1]
        if is_enough or count < size or sample.is_exhaustive:
            break
    decided = count - sample.verdicts(played, count).count(None)
    is_slip = mark in SLIP_MARKS.values()
    is_noise = is_slip and not _is_clear(odds, odds.leader(count), played, count, 0)
    if (is_noise or decided < _FEWEST_FOR_A_MARK) and not sample.is_exhaustive:
        return None, count
    if is_slip:  # the move that `hint` gives never is one
        as_hint = MoveOdds(sample.view, odds)
        hinted = as_hint.choices.main.get(played.move) if not played.delay else None
        mark = None if hinted and as_hint.is_best(hinted) else mark
    return mark, count


def _mark(odds: MoveOdds, played: Choice, count: int) -> tuple[str | None, bool]:
    """The move's mark, and whether the sample is large enough to trust it."""
    keeps = odds.share(played, count)
    best = odds.leader(count) if keeps < 1 else played
    if (gap := odds.share(best, count) - keeps) > 0:
        mark = next((mark for least, mark in SLIP_MARKS.items() if gap >= least - _ROUNDING), None)
        return (mark if keeps else "??"), _is_clear(odds, best, played, count, *SLIP_MARKS)
    rivals = odds.by_promise([c for c in odds.choices.all if c is not played and not c.delay])
    gaps = (keeps - odds.share(rival, count) for rival in rivals)
    if not rivals or any(gap < _GAP_FOR_PRAISE - _ROUNDING for gap in gaps):
        return None, True
    return "!", all(_is_clear(odds, played, rival, count, _GAP_FOR_PRAISE) for rival in rivals)


def _is_clear(odds: MoveOdds, better: Choice, worse: Choice, count: int, *limits: float) -> bool:
    """Whether the gap between two choices is too far from each limit for noise to have done it."""
    ahead, behind = odds.differences(better, worse, count)
    gap = (ahead - behind) / count
    error = sqrt(max(0, (ahead + behind) / count - gap * gap) / count)
    return all(abs(gap - limit) > _STANDARD_ERRORS * error for limit in limits)


def _lesson(odds: MoveOdds, move: Move, played: Choice, best: Choice, count: int) -> Lesson:
    sample = odds.sample
    by_best, by_played = sample.verdicts(best, count), sample.verdicts(played, count)
    verdicts = zip(sample.winnable, by_best, by_played, strict=False)
    lost = [guess for guess, won, kept in verdicts if won and kept is False][:GUESSES_FOR_A_LESSON]
    return find_lesson(sample.view, move, best.move, map(sample.position, lost))
