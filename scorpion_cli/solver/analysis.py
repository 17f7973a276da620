"""Where a game was thrown away, and the solver's findings as comments in a record."""

from dataclasses import replace
from typing import NamedTuple

from notation.moves import Move
from notation.record import Comment, Record
from scorpion_cli.engine.game import Game
from scorpion_cli.solver import MAX_NODES, NOTE_MARK
from scorpion_cli.solver.solution import Solution, Verdict, decide, solve


class Analysis(NamedTuple):
    winnable: bool | None  # at the start; None if the budget ran out
    losing_move: int | None  # its number, from 1
    better: Move | None  # a move that would have won in its place
    reason: str
    decided: bool = True  # False if the budget ran out before the answer was whole
    win: tuple[Move, ...] = ()  # the whole win that starts with `better`


def analyze(game: Game, *, max_nodes: int = MAX_NODES) -> Analysis:
    """Find the move after which a game could no longer be won. The budget is for each search."""
    positions = [step.position for step in game.steps]
    start = solve(positions[0], max_nodes=max_nodes)
    if start.verdict is Verdict.UNKNOWN:
        return Analysis(None, None, None, f"undecided at the start: {start.reason}", False)
    if start.verdict is Verdict.UNWINNABLE:
        return Analysis(False, None, None, f"this could not be won from the start: {start.reason}")
    # No move leads from a lost position to a winnable one, so the turn can be found by halving.
    winnable, lost = 0, len(positions)
    probe = lost - 1
    while lost - winnable > 1:
        verdict, _ = decide(positions[probe], max_nodes)
        if verdict is Verdict.UNKNOWN:
            reason = f"this could be won at the start, but after move {probe} it is undecided"
            return Analysis(True, None, None, f"{reason} within the budget", False)
        winnable, lost = (probe, lost) if verdict is Verdict.WINNABLE else (winnable, probe)
        probe = (winnable + lost) // 2
    if lost == len(positions):
        state = "was won" if game.status == "won" else "can still be won"
        return Analysis(True, None, None, f"no move threw the game away: it {state}")
    win = solve(positions[winnable], max_nodes=max_nodes).moves
    reason = f"move {lost}, {game.moves[winnable]}, threw the game away; {win[0]} would have won"
    return Analysis(True, lost, win[0], reason, True, win)


def annotated(game: Game, analysis: Analysis) -> Record:
    record = _without_notes(game.to_record())
    number = analysis.losing_move
    if number is None:
        record.comments.append(_note(analysis.reason, len(record.moves)))
        return record
    is_free = not any(c.inline and c.anchor == number - 1 for c in record.comments)
    record.comments += [
        _note(analysis.reason, number - is_free, inline=is_free),
        _note("the win from there: " + " ".join(map(str, analysis.win)), number),
    ]
    return record


def solved(game: Game, solution: Solution) -> Record:
    """The game played on to its win, or with a comment on why there is none."""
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
