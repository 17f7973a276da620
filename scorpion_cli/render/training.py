"""A player's progress, and what a drill says."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from notation.language import _, decimal, ngettext, shown
from notation.syntax.escapes import visible
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.advice.wording import percent
from scorpion_cli.play.drill import Exercise
from scorpion_cli.play.events import Graded
from scorpion_cli.render.aligned import table_lines
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.review_text import cost, kind_name

if TYPE_CHECKING:
    from scorpion_cli.batch.training import Progress

_CHART_ROWS = 4
_BLOCKS, _ASCII_BLOCKS = " ▁▂▃▄▅▆▇█", " ___:::##"


def source_of(exercise: Exercise) -> str:
    number, days = exercise.move_number, exercise.missed_days_ago
    if days is not None:
        ago = ngettext("missed {count} day ago", "missed {count} days ago", days)
        return (
            _("missed yesterday") if days == 1 else _("missed last week") if days // 7 == 1 else ago
        )
    if not number:
        return _("from a new deal")
    if exercise.file:
        return _("{file}, move {number}", file=visible(exercise.file), number=number)
    with suppress(ValueError):
        day = date.fromisoformat(exercise.date)
        months = _(
            "January February March April May June July August September October November December"
        )
        month = months.split()[day.month - 1]
        return _(
            "your game of {day} {month}, move {number}", day=day.day, month=month, number=number
        )
    return _("a game of yours, move {number}", number=number)


def source_object(exercise: Exercise) -> Object:
    return {"source": source_of(exercise), "missed": exercise.missed_days_ago is not None}


def grade_lines(graded: Graded) -> list[str]:
    grade, trap = graded.grade, graded.trap
    if grade.lesson:
        move = f"{shown(grade.move)}{grade.mark}"
        return [_("{move} is a slip: {cost}.", move=move, cost=cost(grade)), grade.lesson]
    lines = [_("Correct. {move}: {reason}.", move=grade.move, reason=graded.reason)]
    if trap:
        lines.append(_("The slip to avoid: {lesson}", lesson=trap.lesson))
    return lines


def progress_object(progress: "Progress") -> Object:
    names = "games", "accuracy", "earlier_accuracy", "p", "change", "answered", "right"
    return {name: getattr(progress, name) for name in names} | {
        "slips": {kind: progress.slips[kind] for kind in SlipKind},
        "costs": {kind: progress.costs.get(kind, 0) for kind in SlipKind},
    }


def progress_lines(progress: "Progress", ascii: bool) -> Iterator[str]:
    if progress.games:
        yield ngettext(
            "Accuracy, the share of a game's chances that you kept, in {count} game:",
            "Accuracy, the share of a game's chances that you kept, in {count} games:",
            progress.games,
        )
        yield from _chart(progress, _ASCII_BLOCKS if ascii else _BLOCKS)
        yield from _comparison(progress)
        yield ""
        yield from _slips(progress)
    else:
        yield _("Progress rests on games that were finished with no hint, and you have none yet.")
    if progress.answered:
        yield ngettext(
            "In drills you answered {right} of {count} position correctly at the first try.",
            "In drills you answered {right} of {count} positions correctly at the first try.",
            progress.answered,
            right=progress.right,
        )
    yield "\n" + _next_step(progress)


def _chart(progress: "Progress", blocks: str) -> Iterator[str]:
    """A bar for each game, the latest on the right."""
    steps, width = len(blocks) - 1, 1 + (progress.games <= 30)
    labels = {_CHART_ROWS - 1: "100%", 0: "0%"}

    def bar(share: float | None, row: int) -> str:
        if share is None:
            return (" " if row else ".").ljust(width)
        height = max(1, round(share * steps * _CHART_ROWS))
        return blocks[min(steps, max(0, height - row * steps))].ljust(width)

    for row in reversed(range(_CHART_ROWS)):
        halves = (half for half in (progress.earlier, progress.recent) if half)
        bars = " | ".join("".join(bar(share, row) for share in half) for half in halves)
        yield f"{labels.get(row, ''):>5} | {bars}".rstrip()
    if None in progress.earlier + progress.recent:
        yield _("A dot is a game that was given up while it had a chance. It has no accuracy.")


def _comparison(progress: "Progress") -> Iterator[str]:
    if progress.accuracy is None:
        return
    count, share = len(progress.recent), percent(progress.accuracy)
    if progress.p is None or progress.earlier_accuracy is None:
        yield _("The mean is {share}. A change can be told after more than 20 games.", share=share)
        return
    yield _(
        "The mean is {share} in the latest {count}, and {earlier} in the {others} before them.",
        share=share,
        count=count,
        earlier=percent(progress.earlier_accuracy),
        others=len(progress.earlier),
    )
    verdicts = {
        "better": _("You have improved: that could hardly be chance."),
        "worse": _("You have played worse lately: that could hardly be chance."),
        None: _("That difference could be chance."),
    }
    yield f"{verdicts[progress.change]} (p = {decimal(progress.p, '.2g')})"


def _slips(progress: "Progress") -> Iterator[str]:
    if not progress.costs:
        yield _("None of your moves was a slip.")
        return
    rows = [[_("kind of slip"), _("slips"), _("cost, of a game's chances")]]
    rows += ([kind_name(k), str(progress.slips[k]), percent(c)] for k, c in progress.costs.items())
    yield from table_lines(rows, numbers=(1, 2))
    yield _("What costs you most: {kind}.", kind=kind_name(next(iter(progress.costs))))


def _next_step(progress: "Progress") -> str:
    if progress.waiting:
        return ngettext(
            "Next, practise the {count} position that waits for you: scorpion drill",
            "Next, practise the {count} positions that wait for you: scorpion drill",
            progress.waiting,
        )
    if not progress.games:
        return _("Next, play a game to its end: scorpion play")
    if progress.costs:
        return _("Next, have your slips caught as you make them: scorpion play --tutor")
    return _("Next, try a harder deal: scorpion play --level tough")
