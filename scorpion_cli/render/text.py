"""Plain text, as a pipe sees it: the board, a move, a result, and what a search found."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from notation.cards import suit_name
from notation.deals import Seed
from notation.language import _, all_of, ngettext, sentences
from notation.record import Record, Variation
from notation.syntax.escapes import visible
from notation.variants import Result
from notation.writing import variation_lines
from scorpion_cli.engine.position import Position, Step

if TYPE_CHECKING:
    from scorpion_cli import Hint, Solution

_CELL_WIDTH = 7


def deal_name(seed: Seed | None) -> str:
    return _("Scorpion") if seed is None else _("Deal {seed}", seed=seed)


def rules_name(position: Position) -> str:
    variant, stock_rule = position.variant, position.stock_rule
    return _("{variant}, stock {stock_rule}", variant=variant, stock_rule=stock_rule)


def title(position: Position, seed: Seed | None) -> str:
    return f"{deal_name(seed)} ({rules_name(position)})"


def result_name(status: Result) -> str:
    return {Result.WON: _("won"), Result.LOST: _("lost"), Result.PLAYING: _("playing")}[status]


def score_line(position: Position) -> str:
    return _("score {score}", score=position.score)


def stock_name(position: Position) -> str:
    return _("reserve") if position.stock_rule.is_reserve else _("stock")


def no_stock(position: Position) -> str:
    return _("none") if position.stock_rule.is_reserve else _("dealt")


def finished_line(position: Position) -> str:
    suits = ", ".join(map(suit_name, position.completed))
    return _("finished: {suits}", suits=suits) if suits else _("finished: none")


def board(step: Step, reveal: bool = False) -> str:
    """The columns side by side. A face-down card is `??`, or in parentheses if revealed."""
    position = step.position if reveal else step.position.masked()
    columns = []
    for index, cards in enumerate(position.columns):
        down = position.face_down[index]
        cells = [f"({card})" if card.rank else f"{card} " for card in cards[:down]]
        cells += [f"{card} " for card in cards[down:]]
        columns.append([f"{index + 1} ", *(cells or ["-- "])])
    rows = zip_longest(*columns, fillvalue="")
    lines = ["".join(cell.rjust(_CELL_WIDTH) for cell in row)[2:].rstrip() for row in rows]
    stock = f"{stock_name(position)}: {' '.join(position.stock) or no_stock(position)}"
    footer = [stock, finished_line(position), score_line(position)]
    if step.move is not None:
        footer.append(_("last move: {move}", move=step.move))
    return "\n".join([*lines, "", "   ".join(footer)])


def effects(step: Step) -> str:
    """What a move turned up or completed."""
    suits = [suit_name(suit) for suit in step.completed]
    return sentences(
        _("turns up {cards}", cards=all_of(step.turned_up)) if step.turned_up else None,
        _("completes the {suits}", suits=all_of(suits)) if suits else None,
    )


def move_line(
    number: int, step: Step, mark: str, variations: Sequence[Variation], notes: list[str]
) -> str:
    line = f"{number:3}. {f'{step.move}{mark}':6} {effects(step)}".rstrip()
    below = [f"# {note}" for note in notes]
    below += (text for each in variations for text in variation_lines(each))
    return "\n".join([line, *(f"     {visible(text)}" for text in below)])


def result_line(status: Result, moves_made: int) -> str:
    return ngettext(
        "result: {result} after {count} move",
        "result: {result} after {count} moves",
        moves_made,
        result=result_name(status),
    )


def notes_by_position(record: Record) -> dict[int, list[str]]:
    """A record's comments, by the number of moves that were made when each applies."""
    notes: dict[int, list[str]] = defaultdict(list)
    for comment in sorted(record.comments, key=lambda comment: not comment.inline):
        if text := comment.text.strip():
            notes[comment.position].append(text)
    return notes


def hint_line(hint: Hint) -> str:
    if hint.move is None:
        return _("no move: {reason}", reason=hint.reason)
    return f"{hint.move}: {hint.reason}"


def solution_lines(solution: Solution) -> str:
    lines = {
        "winnable": _("winnable: {reason}", reason=solution.reason),
        "unwinnable": _("unwinnable: {reason}", reason=solution.reason),
        "unknown": _("unknown: {reason}", reason=solution.reason),
    }
    return f"{lines[solution.verdict]}\n{' '.join(map(str, solution.moves))}".rstrip()


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    if minutes:
        return _("{minutes} min {seconds} s", minutes=minutes, seconds=seconds)
    return _("{seconds} s", seconds=seconds)


def as_sentence(text: str) -> str:
    """An error or a reason, standing alone."""
    return text[:1].upper() + text[1:] + ("" if text.endswith(("?", ".")) else ".")
