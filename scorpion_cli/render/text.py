"""Plain text, as a pipe sees it: the board, a move, a result, what a search found, and an error."""

from __future__ import annotations

from typing import TYPE_CHECKING

from notation import Place, ScorpionError
from notation.cards import suit_name
from notation.language import _, all_of, as_sentence, listed, ngettext, sentences, shown
from notation.syntax.escapes import visible
from notation.writing.board import board_text
from notation.writing.records import variation_lines
from scorpion_cli.engine.position import Step
from scorpion_cli.engine.reviews import shown_variations
from scorpion_cli.engine.tags import Note
from scorpion_cli.engine.tree import MoveComment, Node

if TYPE_CHECKING:
    from scorpion_cli import Hint, Solution
_CONTEXT = 50  # characters shown on each side of the fault, in a long line


def board(step: Step, reveal: bool = False) -> str:
    return board_text(step.position if reveal else step.position.masked(), step.move)


def effects(step: Step) -> str:
    """What a move turned up or completed."""
    suits = [suit_name(suit) for suit in step.completed]
    return sentences(
        _("turns up {cards}", cards=all_of(step.turned_up)) if step.turned_up else None,
        _("completes the {suits}", suits=all_of(suits)) if suits else None,
    )


def marked_move(node: Node) -> str:
    return shown(node.move) + node.mark


def move_line(number: int, step: Step, node: Node, with_notes: bool) -> str:
    line = f"{number:3}. {marked_move(node):6} {effects(step)}".rstrip()
    notes = worded_notes(node.comments) if with_notes else []
    below = [f"# {note.words}" for note in notes]
    below += (text for each in shown_variations(node) for text in variation_lines(each.flat()))
    return "\n".join([line, *(f"     {visible(text)}" for text in below)])


def result_line(result: str, moves_made: int) -> str:
    return ngettext(
        "result: {result} after {count} move",
        "result: {result} after {count} moves",
        moves_made,
        result=result,
    )


def worded_notes(comments: list[MoveComment]) -> list[Note]:
    """Give the comments that have words for a person. The one beside the move comes first."""
    in_order = sorted(comments, key=lambda comment: not comment.is_beside)
    notes = (Note.read(comment.text) for comment in in_order)
    return [note for note in notes if note.words]


def hint_line(hint: Hint, tells_chance: bool = True) -> str:
    reason = hint.explained(tells_chance)
    if hint.move is None:
        return _("no move: {reason}", reason=reason)
    return f"{shown(hint.move)}: {reason}"


def solution_lines(solution: Solution) -> str:
    lines = {
        "winnable": _("winnable: {reason}", reason=solution.reason),
        "unwinnable": _("unwinnable: {reason}", reason=solution.reason),
        "unknown": _("unknown: {reason}", reason=solution.reason),
    }
    return f"{lines[solution.verdict]}\n{listed(solution.moves)}".rstrip()


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    if minutes:
        return _("{minutes} min {seconds} s", minutes=minutes, seconds=seconds)
    return _("{seconds} s", seconds=seconds)


def error_text(error: ScorpionError) -> str:
    place = error.place
    where = visible(error.file or "scorpion")
    if place:
        where += f":{place.line}:{place.column}"
    said = _("error: {message}", message=visible(error.message))
    lines = [f"{where}: {said} [{error.code}]"]
    if place and place.text.strip():
        lines += _excerpt(place)
    if error.game and error.game > 1:
        lines.append("  " + _("note: this is game {number} of the file", number=error.game))
    if error.help:
        lines.append("  " + _("help: {advice}", advice=visible(error.help)))
    return "\n".join(lines)


def error_at_a_prompt(error: ScorpionError) -> str:
    parts = [visible(part) for part in (error.message, error.help) if part]
    return "\n".join(map(as_sentence, parts))


def _excerpt(place: Place) -> list[str]:
    from rich.cells import cell_len

    start = place.column - 1
    end = start + min(place.width, _CONTEXT)
    before, after = place.text[:start], place.text[end:].rstrip()
    before = visible("..." + before[-_CONTEXT:] if len(before) > _CONTEXT else before)
    after = visible(after[:_CONTEXT] + "..." if len(after) > _CONTEXT else after)
    fault = visible(place.text[start:end])
    margin = " " * len(str(place.line))
    return [
        f"  {place.line} | {before}{fault}{after}",
        f"  {margin} | {' ' * cell_len(before)}{'^' * max(1, cell_len(fault))}",
    ]
