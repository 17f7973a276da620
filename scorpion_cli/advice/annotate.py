"""Findings as comments, marks and variations in a record."""

from dataclasses import replace

from notation.language import _, in_english
from notation.moves import Move
from notation.record import Comment, Record, Variation
from scorpion_cli.advice.review import Findings
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.refusals import UnknownCardError
from scorpion_cli.solver import NOTE_MARK
from scorpion_cli.solver.solution import SearchResult, Verdict


@in_english()
def annotated(game: Game, findings: Findings) -> Record:
    """The game's record with its review written in. A file of games is always in English."""
    record, found, steps = _without_notes(game.to_record()), findings.worded(), game.steps
    analysis, number = found.analysis, found.analysis.losing_move
    if number is None:
        record.comments.append(_note(analysis.reason, len(record.moves)))
    else:
        is_free = not any(c.inline and c.anchor == number - 1 for c in record.comments)
        record.comments += [
            _note(analysis.reason, number - is_free, inline=is_free),
            _note(_("the win from there: {moves}", moves=" ".join(map(str, analysis.win))), number),
            _note(_("why: {reason}", reason=found.why), number),
        ]
    if found.cause:
        record.comments.append(
            _note(found.verdict, len(record.moves) if found.moves else number or len(record.moves))
        )
    for index, judged in enumerate(found.moves):
        if judged.mark:
            record.marks.setdefault(index, judged.mark)
        if judged.mark not in (None, "!") and judged.best is not None:
            _add_better_move(record, index, judged.best, steps[index].position)
    return record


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
def solved(game: Game, result: SearchResult) -> Record:
    """The game played on to its win, or with a comment on why there is none."""
    solution = result.worded()
    record = _without_notes(game.to_record(), from_anchor=len(game.moves))
    is_won = solution.verdict is Verdict.WINNABLE
    text = solution.reason if is_won else f"{solution.verdict}: {solution.reason}"
    record.comments.append(_note(text, len(record.moves)))
    if is_won:
        record.moves += solution.moves
        record.result = Game.from_record(replace(record, result=None)).status
    return record


def _note(text: str, anchor: int, inline: bool = False) -> Comment:
    return Comment(NOTE_MARK + text, anchor, inline)


def _without_notes(record: Record, from_anchor: int = 0) -> Record:
    """The record less the notes of an earlier run, which the new ones replace."""
    kept = [
        comment
        for comment in record.comments
        if not comment.text.startswith(NOTE_MARK)
        or (isinstance(comment.anchor, int) and comment.anchor < from_anchor)
    ]
    return replace(record, comments=kept)
