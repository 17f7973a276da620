"""Findings as comments, marks and variations in a record. docs/notation.md lists the tags."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from notation import Card, Move, Record
from notation.cards import PACK
from notation.language import _, as_sentence, sentences, with_suit_signs
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import known_part, seen_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.reviews import (
    FINDING_KEYS,
    REVIEW_OF,
    SIDE_LINES,
    add_review,
    has_review_notes,
    take_review,
    without_review_keys,
)
from scorpion_cli.engine.tags import REVEALS, Note, Tag, replaceable, without_notes
from scorpion_cli.engine.tree import Line, MoveComment, Node

if TYPE_CHECKING:
    from scorpion_cli import Judgement, Review, Solution


def with_review(game: Game, found: Review) -> Game:
    """The game with this review in the place of any earlier one, unless this one is undecided."""
    header = without_review_keys(game.header)
    if not found.is_decided and (header != game.header or has_review_notes(game.line)):
        return game
    line = game.line.copy()
    take_review(line)
    with with_suit_signs():
        add_review(line, _findings(game, found))
    reviewed = game.with_line(line)
    reviewed.header = header | _free_keys(found) | {REVIEW_OF: game.checksum}
    return reviewed


def _free_keys(found: Review) -> dict[str, str]:
    accuracy = None if found.final_accuracy is None else f"{round(found.final_accuracy, 2):g}"
    slips = None if found.accuracy is None else found.slips
    values = (accuracy, slips, found.cause, found.analysis.losing_move)
    pairs = zip(FINDING_KEYS, values, strict=True)
    return {key: str(value) for key, value in pairs if value is not None}


def _findings(game: Game, found: Review) -> Line:
    """Give the game's moves with nothing on them but what the review has found."""
    line = Line([Node(each.move, each.mark or "") for each in found.moves])
    _add_chances_and_marks(line, found.chances)
    seen = seen_cards(game)
    may_name_hidden_cards = not found.analysis.is_veiled and len(seen) < len(PACK)
    secret = REVEALS if may_name_hidden_cards else ""
    may_turn_up = seen if found.analysis.is_veiled else set(PACK)
    for index, (node, before) in enumerate(zip(line.nodes, game.steps, strict=False)):
        node.comments += _notes_on(index, found, secret)
        for tag, moves in side_lines(found, index).items():
            _add_side_line(node, tag, before.position, moves, may_turn_up)
    line.after(game.moves_made).comments += _closing_notes(found, secret)
    return line


def _closing_notes(found: Review, secret: str) -> Iterator[MoveComment]:
    verdict_gives_the_reason = found.losing or (found.unweighed and not found.cause)
    if not verdict_gives_the_reason:
        reason = as_sentence(found.analysis.reason)
        yield replaceable(Tag.VERDICT, reason, secret if found.cause else "")
    if found.cause or found.unweighed:
        yield replaceable(Tag.VERDICT, as_sentence(found.verdict))


def side_lines(found: Review, index: int) -> dict[Tag, tuple[Move, ...]]:
    """What can be stepped through in the place of the move at this index."""
    judged = found.moves[index]
    is_losing = found.analysis.losing_move == index + 1
    plan = judged.plan if judged.kind else None
    win = found.analysis.win if is_losing else None
    lines = zip(SIDE_LINES, (plan, line_worth_showing(judged), win), strict=True)
    return {tag: moves for tag, moves in lines if moves}


def line_worth_showing(judged: Judgement) -> tuple[Move, ...] | None:
    """Give a slip's line, unless that would only replay the slip."""
    return judged.line if judged.line and len(judged.line) > 1 else None


def line_name(tag: Tag) -> str:
    names = {Tag.PLAN: _("the better plan"), Tag.LINE: _("what goes wrong"), Tag.WIN: _("the win")}
    return names[tag]


def stops_before(move: Move) -> str:
    return _("next comes {move}, which would turn up a card that is still hidden", move=move)


def _add_chances_and_marks(line: Line, chances: Sequence[float | None]) -> None:
    """Note the chance wherever it changes, and that each mark is the review's."""
    last_value = ""
    for made, chance in enumerate(chances):
        value = "?" if chance is None else f"{chance:.2g}"
        tags = {} if value == last_value else {Tag.CHANCE: value}
        last_value = value
        if made and line.nodes[made - 1].mark:
            tags[Tag.MARK] = line.nodes[made - 1].mark
        if tags:
            line.after(made).comments.append(MoveComment(Note(tags).text, is_beside=made > 0))


def _notes_on(index: int, found: Review, secret: str) -> Iterator[MoveComment]:
    from scorpion_cli.render.review_text import cost, why_line

    judged = found.moves[index]
    if judged.lesson:
        yield replaceable(Tag.COST, as_sentence(cost(judged)), f"{1 - judged.share_kept:.2g}")
        yield replaceable(Tag.LESSON, judged.lesson, " ".join(judged.cards))
    if found.analysis.losing_move == index + 1:
        yield replaceable(Tag.VERDICT, as_sentence(found.losing_move_in_words))
        yield from (replaceable(Tag.WHY, said, secret) for said in why_line(found))


def _add_side_line(
    node: Node, tag: Tag, start: Position, moves: Sequence[Move], may_turn_up: set[Card]
) -> None:
    shown = known_part(start, moves, may_turn_up)
    if tag is Tag.LINE and len(shown) < 2:
        return
    stop = stops_before(moves[len(shown)]) if len(shown) < len(moves) else None
    words = as_sentence(sentences(line_name(tag), stop))
    tags = {tag: str(len(shown))}
    if stop:
        tags[Tag.NEXT] = str(moves[len(shown)])
    text = Note(tags, words).with_checksum(shown).text
    if not shown:
        node.comments.append(MoveComment(text))
        return
    line = Line([Node(move) for move in shown])
    line.nodes[-1].comments.append(MoveComment(text, is_beside=True))
    node.variations.append(line)


def solved(game: Game, solution: Solution) -> Record:
    """The game played on to its win, or with a comment on why there is none."""
    game = game.copy()
    if solution.moves:
        game.reopen()
    end = game.line.after(game.moves_made)
    end.comments = without_notes(end.comments, [Tag.SOLVE])
    end.comments.append(replaceable(Tag.SOLVE, solution.reason, solution.verdict))
    for move in solution.moves:
        game.play(move)
    return game.to_record()
