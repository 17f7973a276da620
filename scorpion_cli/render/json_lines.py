"""The JSON that programs rely on. Keys may be added, never removed.

`data/schema.json` describes each object.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from notation import ScorpionError
from notation.free_keys import RESIGNED
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import kind_of_legal
from scorpion_cli.engine.reviews import without_checksum

if TYPE_CHECKING:
    from scorpion_cli import Hint, Judgement, Review, Solution

Object = dict[str, object]


def json_line(value: Object) -> str:
    return json.dumps(value) + "\n"


def text_or_null(value: object) -> str | None:
    return None if value is None else str(value)


def state_object(game: Game, number: int, reveal: bool) -> Object:
    """Describe the table after the last move. `number` says which game of its file this is."""
    step = game.last_step
    position = step.position if reveal else step.position.masked()
    legal = () if game.has_resigned else position.legal_moves
    state: Object = {
        "game": number,
        "variant": position.variant,
        "stock_rule": position.stock_rule,
        "seed": text_or_null(game.seed),
        "moves_made": game.moves_made,
        "last_move": text_or_null(step.move),
        "turned_up": step.turned_up,
        "status": position.status,
        "columns": position.columns,
        "face_down": position.face_down,
        "stock": position.stock,
        "completed": position.completed,
        "score": position.score,
        "line": position.line,
        "legal": [str(move) for move in legal],
        "kinds": [kind_of_legal(position, move) for move in legal],
    }
    if game.has_resigned:
        state["outcome"] = RESIGNED
    return state


def error_object(error: ScorpionError) -> Object:
    described: Object = {"error": _error_fields(error)}
    if error.others:
        described["other_errors"] = [_error_fields(other) for other in error.others]
    return described


def _error_fields(error: ScorpionError) -> Object:
    place = error.place
    return {
        "code": error.code,
        "message": str(error),
        "line": place.line if place else None,
        "column": place.column if place else None,
        "file": error.file,
        "game": error.game,
    }


def hint_object(hint: Hint) -> Object:
    odds = hint.odds
    return {
        "move": text_or_null(hint.move),
        "plan": _moves_or_null(hint.plan),
        "reason": hint.reason,
        "odds": [{"move": str(move), "keeps": keeps} for move, keeps in odds.keeps.items()],
        "guesses": odds.guesses,
        "exact": odds.exact,
        "chance": odds.chance,
        "whole": odds.whole,
        "chains": [
            {"column": column, "moves": _moves_or_null(moves)} for column, moves in hint.chains
        ],
    }


def solution_object(solution: Solution, game: Game, number: int) -> Object:
    return {
        "game": number,
        "seed": text_or_null(game.seed),
        "verdict": solution.verdict,
        "moves": [str(move) for move in solution.moves],
        "reason": solution.reason,
        "nodes": solution.nodes,
    }


def review_object(found: Review, game: Game, number: int) -> Object:
    analysis = found.analysis
    moves = []
    for move_number, (judged, before) in enumerate(zip(found.moves, game.steps, strict=False), 1):
        move = judgement_object(judged)
        move["winnable"] = judged.winnable
        move["chance"] = judged.chance
        move["number"] = move_number
        move["position"] = before.position.masked().line
        moves.append(move)
    return {
        "game": number,
        "seed": text_or_null(game.seed),
        "winnable": analysis.winnable,
        "losing_move": analysis.losing_move,
        "better": text_or_null(analysis.better),
        "reason": analysis.reason,
        "decided": analysis.decided,
        "why": found.why,
        "cause": found.cause,
        "verdict": found.verdict,
        "proof": found.proof,
        "moves": moves,
        "accuracy": found.accuracy,
        "slips": found.slips,
        "unweighed": found.unweighed,
        "header": without_checksum(game.header),
    }


def judgement_object(judged: Judgement) -> Object:
    return {
        "move": str(judged.move),
        "keeps": judged.keeps,
        "best": text_or_null(judged.best),
        "best_keeps": judged.best_keeps,
        "mark": judged.mark,
        "kind": judged.kind,
        "lesson": judged.lesson,
        "plan": _moves_or_null(judged.plan),
        "line": _moves_or_null(judged.line),
    }


def _moves_or_null(moves: tuple[object, ...] | None) -> list[str] | None:
    return list(map(str, moves)) if moves else None


def bots_view(game: Game) -> Object:
    """Describe the table as a bot may see it, with `??` for each face-down card."""
    return state_object(game, 1, reveal=False)
