"""A player's progress, in words and in JSON.

The words open with a chart of the accuracy of each game, which is the share of the game's chances
that the player kept. Then come the kinds of slip (a move clearly worse than the best), the drills,
and what to do next.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from notation.language import _, ngettext
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.advice.wording import percent
from scorpion_cli.render.aligned import table_lines
from scorpion_cli.render.drill_text import length_text
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.slip_kinds import habit_against, kind_name

if TYPE_CHECKING:
    from scorpion_cli.batch.progress import Progress

_CHART_ROWS = 4
# These draw one cell of a bar, from empty to full.
_BLOCKS = " ▁▂▃▄▅▆▇█"
_ASCII_BLOCKS = " ___:::##"
# With more games than these, the bars have no gaps between them.
_MOST_WIDE_BARS = 30
_MARGIN = " " * len(" 100% | ")


def progress_object(progress: Progress) -> Object:
    return {
        "variant": progress.variant,
        "games": len(progress.games),
        "left_out": progress.left_out.with_a_hint + progress.left_out.later_tries,
        "accuracy": progress.accuracy,
        "earlier_accuracy": progress.earlier_accuracy,
        "p": progress.p,
        "change": progress.change,
        "answered": progress.answers.answered,
        "right": progress.answers.right,
        "length": progress.length,
        "slips": {kind: progress.slips[kind] for kind in SlipKind},
        "costs": {kind: progress.costs.get(kind, 0) for kind in SlipKind},
    }


def progress_text(progress: Progress, ascii: bool) -> str:
    if progress.games:
        paragraphs = [[*_trend(progress, ascii), *_left_out(progress)], [*_slips(progress)]]
    else:
        none_yet = _(
            "Progress rests on first tries that were finished with no hint. You have none yet in"
            " the variant {variant}.",
            variant=progress.variant,
        )
        paragraphs = [[none_yet, *_left_out(progress)]]
    paragraphs += [[*_drills(progress)], [_next_step(progress)]]
    return "\n\n".join("\n".join(lines) for lines in paragraphs)


def _trend(progress: Progress, ascii: bool) -> Iterator[str]:
    yield ngettext(
        "Accuracy, the share of a game's chances that you kept, in {count} game of {variant}:",
        "Accuracy, the share of a game's chances that you kept, in {count} games of {variant}:",
        len(progress.games),
        variant=progress.variant,
    )
    yield from _chart(progress, _ASCII_BLOCKS if ascii else _BLOCKS)
    yield from _comparison(progress)


def _chart(progress: Progress, blocks: str) -> Iterator[str]:
    """Draw a bar for each game, the latest on the right, with the first and last date below."""
    width = 2 if len(progress.games) <= _MOST_WIDE_BARS else 1
    labels = {_CHART_ROWS - 1: "100%", 0: "0%"}
    periods = [shares for shares in (progress.earlier, progress.recent) if shares]
    for row in reversed(range(_CHART_ROWS)):
        parts = []
        for shares in periods:
            parts.append("".join(_cell_of_bar(share, row, blocks).ljust(width) for share in shares))
        bars = " | ".join(parts)
        yield f"{labels.get(row, ''):>5} | {bars}".rstrip()
    yield from _dates(progress, len(bars.rstrip()))
    if None in progress.earlier + progress.recent:
        yield _("A dot is a game that was given up while it had a chance. It has no accuracy.")


def _cell_of_bar(share: float | None, row: int, blocks: str) -> str:
    """Give what a game's bar has in one row of the chart, where row 0 is the lowest."""
    if share is None:
        return "." if row == 0 else " "
    steps_in_a_row = len(blocks) - 1
    # Even an accuracy of 0 gets one step, so that the game can be seen.
    height = max(1, round(share * steps_in_a_row * _CHART_ROWS))
    height_in_this_row = height - row * steps_in_a_row
    return blocks[min(steps_in_a_row, max(0, height_in_this_row))]


def _dates(progress: Progress, width: int) -> Iterator[str]:
    days = []
    for each in progress.games:
        with suppress(ValueError):
            days.append(date.fromisoformat(each.game.header.get("date", "")))
    if not days:
        return
    first = str(days[0])
    last = str(days[-1])
    gap = " ... ".center(width - len(first) - len(last))
    yield _MARGIN + (first if first == last else first + gap + last)


def _comparison(progress: Progress) -> Iterator[str]:
    if progress.accuracy is None:
        return
    share = percent(progress.accuracy)
    if progress.earlier_accuracy is None:
        yield _("The mean is {share}. A change can be told after more than 20 games.", share=share)
        return
    yield _(
        "The mean is {share} in the latest {count}, and {earlier} in the {others} before them.",
        share=share,
        count=len(progress.recent),
        earlier=percent(progress.earlier_accuracy),
        others=len(progress.earlier),
    )
    verdicts = {
        "better": _("You have improved: that could hardly be chance."),
        "worse": _("You have played worse lately: that could hardly be chance."),
        None: _("That difference could be chance."),
    }
    yield verdicts[progress.change]


def _left_out(progress: Progress) -> Iterator[str]:
    left_out = progress.left_out
    if left_out.with_a_hint:
        yield ngettext(
            "{count} game is left out, since it had a hint or a word from the tutor.",
            "{count} games are left out, since they had a hint or a word from the tutor.",
            left_out.with_a_hint,
        )
    if left_out.later_tries:
        yield ngettext(
            "{count} game is left out, since you had tried its deal before.",
            "{count} games are left out, since you had tried their deals before.",
            left_out.later_tries,
        )
    if left_out.begun_halfway:
        yield ngettext(
            "{count} game is left out, since it did not begin at the deal.",
            "{count} games are left out, since they did not begin at the deal.",
            left_out.begun_halfway,
        )
    if progress.of_other_variants:
        yield ngettext(
            "{count} game is of another variant, which --variant shows.",
            "{count} games are of other variants, which --variant shows.",
            progress.of_other_variants,
        )


def _slips(progress: Progress) -> Iterator[str]:
    if not progress.costs:
        yield _("None of your moves was a slip.")
        return
    rows = [[_("kind of slip"), _("slips"), _("cost, of a game's chances")]]
    for kind, cost in progress.costs.items():
        rows.append([kind_name(kind), str(progress.slips[kind]), percent(cost)])
    yield from table_lines(rows, numbers=(1, 2))
    # The costs come in falling order.
    costliest = next(iter(progress.costs))
    yield _("What costs you most: {kind}.", kind=kind_name(costliest))
    yield habit_against(costliest)


def _drills(progress: Progress) -> Iterator[str]:
    if progress.answers.answered:
        yield ngettext(
            "In drills you got {right} of {count} exercise right at the first try.",
            "In drills you got {right} of {count} exercises right at the first try.",
            progress.answers.answered,
            right=progress.answers.right,
        )
    yield length_text(progress.length)


def _next_step(progress: Progress) -> str:
    if progress.has_slips_to_drill:
        return _("Next, practise the positions in which you slipped: scorpion drill")
    if not progress.games:
        return _("Next, play a game to its end: scorpion play")
    if progress.costs:
        return _("Next, have your slips caught as you make them: scorpion play --tutor")
    return _("Next, try a harder deal: scorpion play --level tough")
