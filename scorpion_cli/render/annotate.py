"""Findings as comments, marks and variations in a record."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from notation import Comment, Move, Record, UnknownCardError, Variation
from notation.language import _, in_english
from notation.record import without_ending
from notation.syntax.spelling import as_name
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position
from scorpion_cli.solver import LESSON_MARK, NOTE_MARK, WIN_MARK

if TYPE_CHECKING:
    from scorpion_cli import Review, Solution


def with_review(game: Game, found: Review) -> Record:
    steps = game.steps
    record = _without_notes(game.to_record(), keeps_lessons=False)
    record.header = _with_review_keys(record.header, found)
    analysis, number = found.analysis, found.analysis.losing_move
    if number is None:
        if found.cause or not found.unweighed:  # or else the verdict says the same
            record.comments.append(_note(analysis.reason, len(record.moves)))
    else:
        is_free = not any(c.inline and c.anchor == number - 1 for c in record.comments)
        record.comments += [
            _note(analysis.reason, number - is_free, inline=is_free),
            Comment(WIN_MARK + " ".join(map(str, analysis.win)), number),
            _note(_("why: {reason}", reason=found.why), number),
        ]
    if found.cause or found.unweighed:
        record.comments.append(_note(found.verdict, len(record.moves)))
    for index, judged in enumerate(found.moves):
        if judged.lesson:
            record.comments.append(Comment(LESSON_MARK + judged.lesson, index + 1))
        if judged.mark:
            record.marks.setdefault(index, judged.mark)
        if judged.mark not in (None, "!") and judged.best is not None:
            _add_better_move(record, index, judged.best, steps[index].position)
    return record


def _with_review_keys(header: dict[str, str], found: Review) -> dict[str, str]:
    values = {
        "review-accuracy": None if found.accuracy is None else f"{round(found.accuracy, 2):g}",
        "review-slips": None if found.accuracy is None else found.slips,
        "review-cause": found.cause,
        "review-losing-move": found.analysis.losing_move,
    }
    others = {key: text for key, text in header.items() if as_name(key) not in values}
    return others | {key: str(value) for key, value in values.items() if value is not None}


def _add_better_move(record: Record, index: int, best: Move, position: Position) -> None:
    others = record.variations.get(index, [])
    try:
        position.play(best)
    except UnknownCardError:  # a variation that turns up a `??` could not be read again
        text = _("{move} was better; it turns up a card that is not known", move=best)
        record.comments.append(_note(text, index + 1))
    else:
        if all(other.moves[0] != best for other in others):
            record.variations[index] = [*others, Variation([best])]


@in_english()
def solved(game: Game, solution: Solution) -> Record:
    """The game played on to its win, or with a comment on why there is none."""
    record = _without_notes(game.to_record(), from_anchor=len(game.moves))
    is_won = solution.verdict == "winnable"
    text = solution.reason if is_won else f"{solution.verdict}: {solution.reason}"
    record.comments.append(_note(text, len(record.moves)))
    if is_won:
        record.moves += solution.moves
        record.header = without_ending(record.header) if solution.moves else record.header
        record.result = Game.from_record(replace(record, result=None)).status
    return record


def _note(text: str, anchor: int, inline: bool = False) -> Comment:
    return Comment(NOTE_MARK + text, anchor, inline)


def _without_notes(record: Record, from_anchor: int = 0, keeps_lessons: bool = True) -> Record:
    """The record less the notes of an earlier run, which the new ones replace."""
    kept = [
        comment
        for comment in record.comments
        if not comment.text.startswith(NOTE_MARK)
        or (keeps_lessons and comment.text.startswith(LESSON_MARK))
        or (isinstance(comment.anchor, int) and comment.anchor < from_anchor)
    ]
    return replace(record, comments=kept)
