"""What `review` and `solve` found, written into a record as comments, marks and variations.

Each comment starts with a tag, by which a later command knows it again and may replace it. The note
on a slip, a move clearly worse than the best, looks like this. docs/notation.md lists all the tags.

    # [%cost 0.32] [%sum 5a01c3] It gives up about a third of your chances.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from notation import Card, Move, Record
from notation.cards import PACK
from notation.language import as_sentence, sentences, with_suit_signs
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.notes import REVEALS, Note, Tag, replaceable, without_notes
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.reviews import (
    FINDING_KEYS,
    REVIEW_OF,
    add_review,
    has_review_notes,
    take_review,
    without_review_keys,
)
from scorpion_cli.engine.spoilers import known_part, seen_cards
from scorpion_cli.engine.tree import Line, MoveComment, Node
from scorpion_cli.render.side_lines import line_name, side_lines, stops_before

if TYPE_CHECKING:
    from scorpion_cli import Review, Solution


def with_review(game: Game, found: Review) -> Game:
    """Give the game with this review in the place of any earlier one.

    A review whose search gave up before it had an answer does not replace an earlier one.
    """
    header = without_review_keys(game.header)
    was_reviewed = header != game.header or has_review_notes(game.line)
    if was_reviewed and not found.is_decided:
        return game
    line = game.line.copy()
    take_review(line)
    with with_suit_signs():
        add_review(line, _findings(game, found))
    reviewed = game.with_line(line)
    reviewed.header = header | _header_lines(found) | {REVIEW_OF: game.checksum}
    return reviewed


def _header_lines(found: Review) -> dict[str, str]:
    """Give the lines that a review adds to the record's header, such as `review-slips`."""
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
    # A veiled review names no card that the game has not turned up. Any other may, and its notes
    # are tagged so that a page can leave them out.
    is_veiled = found.analysis.is_veiled
    may_name_hidden_cards = not is_veiled and len(seen) < len(PACK)
    secrecy = REVEALS if may_name_hidden_cards else ""
    may_turn_up = seen if is_veiled else set(PACK)
    for index, (node, before) in enumerate(zip(line.nodes, game.steps, strict=False)):
        node.comments += _notes_on(index, found, secrecy)
        for tag, moves in side_lines(found, index).items():
            _add_side_line(node, tag, before.position, moves, may_turn_up)
    line.after(game.moves_made).comments += _closing_notes(found, secrecy)
    return line


def _closing_notes(found: Review, secrecy: str) -> Iterator[MoveComment]:
    verdict_gives_the_reason = found.losing or (found.unweighed and not found.cause)
    if not verdict_gives_the_reason:
        reason = as_sentence(found.analysis.reason)
        yield replaceable(Tag.VERDICT, reason, secrecy if found.cause else "")
    if found.cause or found.unweighed:
        yield replaceable(Tag.VERDICT, as_sentence(found.verdict))


def _add_chances_and_marks(line: Line, chances: Sequence[float | None]) -> None:
    """Note the chance wherever it changes, and note that the review, not the user, gave a mark."""
    last_value = ""
    for made, chance in enumerate(chances):
        value = "?" if chance is None else f"{chance:.2g}"
        tags = {}
        if value != last_value:
            tags[Tag.CHANCE] = value
        last_value = value
        if made and line.nodes[made - 1].mark:
            tags[Tag.MARK] = line.nodes[made - 1].mark
        if tags:
            line.after(made).comments.append(MoveComment(Note(tags).text, is_beside=made > 0))


def _notes_on(index: int, found: Review, secrecy: str) -> Iterator[MoveComment]:
    # `solve` uses this file too, and should not have to import the package `advice`.
    from scorpion_cli.render.review_text import cost, why_line

    judged = found.moves[index]
    if judged.lesson:
        yield replaceable(Tag.COST, as_sentence(cost(judged)), f"{1 - judged.share_kept:.2g}")
        yield replaceable(Tag.LESSON, judged.lesson, " ".join(judged.cards))
    if found.analysis.losing_move == index + 1:
        yield replaceable(Tag.VERDICT, as_sentence(found.losing_move_in_words))
        for sentence in why_line(found):
            yield replaceable(Tag.WHY, sentence, secrecy)


def _add_side_line(
    node: Node, tag: Tag, start: Position, moves: Sequence[Move], may_turn_up: set[Card]
) -> None:
    """Add a side line, such as the better plan, to the node as a variation.

    It is cut before the first move that turns up a card which is not in `may_turn_up`.
    """
    known = known_part(start, moves, may_turn_up)
    # The line of what goes wrong starts with the slip itself, which alone would show nothing new.
    if tag is Tag.LINE and len(known) < 2:
        return
    tags = {tag: str(len(known))}
    why_it_stops = None
    if len(known) < len(moves):
        withheld = moves[len(known)]
        tags[Tag.NEXT] = str(withheld)
        why_it_stops = stops_before(withheld)
    words = as_sentence(sentences(line_name(tag), why_it_stops))
    text = Note(tags, words).with_checksum(known).text
    # A variation needs a move, so a line that stops at once is a note alone.
    if not known:
        node.comments.append(MoveComment(text))
        return
    line = Line([Node(move) for move in known])
    line.nodes[-1].comments.append(MoveComment(text, is_beside=True))
    node.variations.append(line)


def solved(game: Game, solution: Solution) -> Record:
    """Give the game with the solver's winning moves added, or a comment on why it has none."""
    game = game.copy()
    if solution.moves:
        game.reopen()
    end = game.line.after(game.moves_made)
    end.comments = without_notes(end.comments, [Tag.SOLVE])
    end.comments.append(replaceable(Tag.SOLVE, solution.reason, solution.verdict))
    for move in solution.moves:
        game.play(move)
    return game.to_record()
