"""Plain text, with no colours: the board, a move, a result, and what a search found."""

from __future__ import annotations

from typing import TYPE_CHECKING

from notation.cards import suit_name
from notation.free_keys import is_resigned
from notation.language import _, all_of, listed, ngettext, sentences, shown
from notation.syntax.escapes import visible
from notation.writing.board import board_text
from notation.writing.records import variation_lines
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.notes import Note
from scorpion_cli.engine.position import Step
from scorpion_cli.engine.reviews import shown_variations
from scorpion_cli.engine.tree import MoveComment, Node

if TYPE_CHECKING:
    from scorpion_cli import Hint, Solution


def board(step: Step, reveal: bool = False) -> str:
    return board_text(step.position if reveal else step.position.masked(), step.move)


def effects(step: Step) -> str:
    """Say what a move turned up or completed."""
    suits = [suit_name(suit) for suit in step.completed]
    return sentences(
        _("turns up {cards}", cards=all_of(step.turned_up)) if step.turned_up else None,
        _("completes the {suits}", suits=all_of(suits)) if suits else None,
    )


def marked_move(node: Node) -> str:
    return shown(node.move) + node.mark


def move_line(number: int, step: Step, node: Node, with_notes: bool) -> str:
    """Give a numbered move. Its variations, and its notes if they are wanted, stand below it."""
    below = []
    if with_notes:
        below += [f"# {note.words}" for note in worded_notes(node.comments)]
    for variation in shown_variations(node):
        below += variation_lines(variation.flat())
    lines = [f"{number:3}. {marked_move(node):6} {effects(step)}".rstrip()]
    lines += [f"     {visible(text)}" for text in below]
    return "\n".join(lines)


def shown_result(game: Game) -> str:
    return _("resigned") if is_resigned(game.status, game.header) else shown(game.status)


def result_line(result: str, moves_made: int) -> str:
    return ngettext(
        "result: {result} after {count} move",
        "result: {result} after {count} moves",
        moves_made,
        result=result,
    )


def ending_line(game: Game) -> str:
    """Say how a game ended, on a page or a screen, where "result: playing" would read oddly."""
    made = game.moves_made
    if game.is_finished:
        return result_line(shown_result(game), made)
    return ngettext("not finished after {count} move", "not finished after {count} moves", made)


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
