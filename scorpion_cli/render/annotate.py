"""Findings as comments, marks and variations in a record. docs/notation.md lists the tags."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from notation import Card, Comment, Move, Record, Variation
from notation.cards import PACK
from notation.language import _, sentences
from notation.record import by_name, without_ending
from notation.syntax.spelling import as_name
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import known_part, seen_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.tags import (
    REVEALS,
    REVIEW_KEYS,
    SIDE_LINES,
    Note,
    Tag,
    side_line_tag,
    tagged,
    tags_in,
)
from scorpion_cli.render.text import as_sentence

if TYPE_CHECKING:
    from scorpion_cli import Review, Solution

_WORDLESS = {Tag.CHANCE, Tag.MARK}  # so any words after these are the user's
_OF_A_REVIEW = {*_WORDLESS, *SIDE_LINES, Tag.COST, Tag.LESSON, Tag.WHY, Tag.VERDICT}


def with_review(game: Game, found: Review) -> Record:
    """The game with this review in the place of any earlier one, unless this one is undecided."""
    record = game.to_record()
    has_keys = by_name(record.header).keys() & REVIEW_KEYS
    if (has_keys or tags_in(record.comments).keys() & _OF_A_REVIEW) and not found.is_decided:
        return record
    _remove_review(record)
    accuracy = None if found.final_accuracy is None else f"{round(found.final_accuracy, 2):g}"
    slips = None if found.accuracy is None else found.slips
    keys = zip(REVIEW_KEYS, (accuracy, slips, found.cause, found.analysis.losing_move), strict=True)
    record.header |= {key: str(value) for key, value in keys if value is not None}
    _add_chances_and_marks(record, found)
    steps, seen = game.steps, seen_cards(game) if found.analysis.is_veiled else {*PACK}
    is_open = found.analysis.is_veiled or game.is_finished or len(seen_cards(game)) == len(PACK)
    secret = "" if is_open else REVEALS
    for index in range(len(found.moves)):
        record.comments += (Comment(text, index + 1) for text in _notes_on(index, found, secret))
        for tag, moves in side_lines(found, index).items():
            if tag is not Tag.LINE or list(moves) != record.moves[index : index + len(moves)]:
                _add_line(record, index, tag, steps[index].position, moves, seen)
    closing = []
    if not (found.losing or (found.unweighed and not found.cause)):  # or the verdict says the same
        closing.append(
            tagged(Tag.VERDICT, as_sentence(found.analysis.reason), secret if found.cause else "")
        )
    if found.cause or found.unweighed:
        closing.append(tagged(Tag.VERDICT, as_sentence(found.verdict)))
    record.comments += (Comment(text, len(record.moves)) for text in closing)
    return record


def side_lines(found: Review, index: int) -> dict[Tag, tuple[Move, ...]]:
    """What can be stepped through in the place of the move at this index."""
    judged, is_losing = found.moves[index], found.analysis.losing_move == index + 1
    lines = (judged.plan if judged.kind else None, judged.line, found.analysis.win * is_losing)
    return {tag: moves for tag, moves in zip(SIDE_LINES, lines, strict=True) if moves}


def line_name(tag: Tag) -> str:
    names = {Tag.PLAN: _("the better plan"), Tag.LINE: _("what goes wrong"), Tag.WIN: _("the win")}
    return names[tag]


def stops_before(move: Move) -> str:
    return _("next comes {move}, which would turn up a card that is still hidden", move=move)


def _add_chances_and_marks(record: Record, found: Review) -> None:
    taken, last = {each.anchor for each in record.comments if each.inline}, ""
    for made, chance in enumerate(found.chances):
        value = "?" if chance is None else f"{chance:.2g}"
        tags, last = {} if value == last else {Tag.CHANCE: value}, value
        if made and (mark := found.moves[made - 1].mark) and made - 1 not in record.marks:
            record.marks[made - 1] = tags[Tag.MARK] = mark
        if tags:
            is_beside = made > 0 and made - 1 not in taken
            record.comments.append(Comment(Note(tags).text, made - is_beside, is_beside))


def _notes_on(index: int, found: Review, secret: str) -> Iterator[str]:
    from scorpion_cli.render.review_text import cost, why_line

    judged = found.moves[index]
    if judged.lesson:
        yield tagged(Tag.COST, as_sentence(cost(judged)), f"{1 - judged.share_kept:.2g}")
        yield tagged(Tag.LESSON, judged.lesson, " ".join(judged.cards))
    if found.analysis.losing_move == index + 1:
        yield tagged(Tag.VERDICT, as_sentence(found.analysis.reason))
        yield from (tagged(Tag.WHY, said, secret) for said in why_line(found))


def _add_line(
    record: Record, index: int, tag: Tag, start: Position, moves: Sequence[Move], seen: set[Card]
) -> None:
    shown = known_part(start, moves, seen)
    stop = stops_before(moves[len(shown)]) if len(shown) < len(moves) else None
    text = tagged(tag, as_sentence(sentences(line_name(tag), stop)), len(shown))
    if shown:
        line = Variation(shown, comments=[Comment(text, len(shown) - 1, inline=True)])
        record.variations[index] = [*record.variations.get(index, ()), line]
    else:
        record.comments.append(Comment(text, index + 1))


def _remove_review(record: Record) -> None:
    """A variation that the user has added to stays, and is the user's from then on."""
    record.header = {k: text for k, text in record.header.items() if as_name(k) not in REVIEW_KEYS}
    for comment in record.comments:
        mark = Note.read(comment.text).tags.get(Tag.MARK)
        if mark and record.marks.get(comment.position - 1) == mark:
            del record.marks[comment.position - 1]
    record.comments = [*_users_part(record.comments)]
    for index, lines in [*record.variations.items()]:
        kept = [line for line in lines if not side_line_tag(line)]
        record.variations[index] = [replace(v, comments=_unclaimed(v)) for v in kept]
        if not kept:
            del record.variations[index]


def _unclaimed(line: Variation) -> list[Comment]:
    return [each for each in line.comments if not {*SIDE_LINES} & {*tags_in([each])}]


def _users_part(comments: list[Comment]) -> Iterator[Comment]:
    for comment in comments:
        tags, words = Note.read(comment.text)
        if not _OF_A_REVIEW & {*tags}:
            yield comment
        elif words and {*tags} <= _WORDLESS:
            yield comment._replace(text=f" {words}")


def solved(game: Game, solution: Solution) -> Record:
    """The game played on to its win, or with a comment on why there is none."""
    record, end = game.to_record(), len(game.moves)
    record.comments = [
        each for each in record.comments if each.position < end or Tag.SOLVE not in tags_in([each])
    ]
    record.comments.append(Comment(tagged(Tag.SOLVE, solution.reason, solution.verdict), end))
    if solution.verdict == "winnable":
        record.moves += solution.moves
        record.header = without_ending(record.header) if solution.moves else record.header
        record.result = Game.from_record(replace(record, result=None)).status
    return record
