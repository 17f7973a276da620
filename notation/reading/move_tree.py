"""Reading the lines after a game's header as moves, with their marks, comments and variations.

    2d-7!  # the best    A mark and an inline comment belong to the move before them.
    (3h-6 (5d-2) 5d-2)   A variation replaces the move before it, and may hold others.

Text that cannot be read is a fault. Reading goes on past one where it can, so that the command
`validate` can list them all. The moves are then cut off at the first fault.
"""

from typing import NamedTuple

from notation.exceptions import ScorpionError, bad_move
from notation.language import _
from notation.limits import MAX_MOVES, MAX_VARIATION_DEPTH, deep_variation, many_moves
from notation.moves import UNREADABLE, Move, check_columns
from notation.places import Place, whole_line
from notation.reading.lines import NumberedLines
from notation.record import TOP, Variation, all_variations, comment_in, copied
from notation.syntax.token_types import CLOSE, OPEN, Line, Sign, Token
from notation.syntax.tokenizer import WRITTEN_MOVES, read_line

_MOST_FAULTS = 100


class _OpenVariation(NamedTuple):
    variation: Variation
    parenthesis: Place


class MoveTree:
    """Reads lines of text into `main`, which is the game as it was played, and `faults`."""

    def __init__(self) -> None:
        self.main = Variation()
        self.faults: list[ScorpionError] = []
        # These are the variations that are not closed yet, the innermost last.
        self._open: list[_OpenVariation] = []
        self._moves_in_variations = 0
        self._highest_column = 0
        # Reading stops after a fault that leaves the rest without a meaning.
        self._is_stopped = False
        # This is the first `)` in a comment of an open variation, which may be meant to close it.
        self._commented_close: Place | None = None

    @property
    def _current(self) -> Variation:
        """The variation, or the main line, that the next move joins."""
        return self._open[-1].variation if self._open else self.main

    @property
    def _move_count(self) -> int:
        return len(self.main.moves) + self._moves_in_variations

    def add_lines(self, lines: NumberedLines) -> None:
        # Most lines are one move, spelled as `9h-3`. For speed, such a move joins the main line
        # right here, as long as no variation is open and the limit of moves is out of reach.
        moves = self.main.moves
        spots = self.main.spots
        is_simple = len(lines) <= MAX_MOVES
        for number, text in lines:
            if is_simple and text in WRITTEN_MOVES:
                move, token = WRITTEN_MOVES[text]
                moves.append(move)
                spots.append((number, text, token))
            elif text.lstrip().startswith("#"):
                self._add_comment_line(number, text)
            elif text.strip() and not self._is_stopped:
                self._add_line(number, read_line(text, depth=len(self._open)))
                has_room = self._move_count + len(lines) <= MAX_MOVES
                is_simple = has_room and not (self._open or self._is_stopped)

    def close(self, columns: int) -> Variation | None:
        """Find the faults that show only at the end, such as a column number above `columns`.

        If there is any fault, cut `main` off at the first and give an uncut copy. Else give None.
        """
        if self._open and not self._is_stopped:
            self._refuse_open_variation()
        if self._highest_column > columns:
            self._refuse_columns_beyond(columns)
        if not self.faults:
            return None
        self.faults.sort(key=lambda fault: fault.place or ())
        del self.faults[_MOST_FAULTS:]
        whole = copied(self.main)
        _cut(self.main, self.faults[0].place or Place(1))
        return whole

    def _add_comment_line(self, number: int, text: str) -> None:
        owner = self._current
        comment = text.split("#", 1)[1].rstrip()
        owner.comments.append(comment_in(number, text, comment, len(owner.moves), inline=False))

    def _add_line(self, number: int, line: Line) -> None:
        # This will be the variation whose last move a comment at the end of the line belongs to.
        beside = None
        for token in line.tokens:
            if self._is_stopped:
                return
            meaning = token.meaning
            if isinstance(meaning, Move):
                beside = self._add_move(meaning, number, line, token)
            elif isinstance(meaning, Sign):
                beside = self._add_sign(meaning, line.place(number, token))
            elif isinstance(meaning, ScorpionError):
                self._add_fault(meaning.at(line.place(number, token)))
                # Bad text holds the place of a move, unless it is chess's `{comment}` or `$1`.
                if line.text[token.column - 1] not in "{$":
                    beside = self._add_move(UNREADABLE, number, line, token)
        if self._move_count > MAX_MOVES:
            self._stop_at_limit(many_moves(whole_line(number, line.text)))
        if line.comment is not None:
            self._add_end_comment(number, line.text, line.comment, beside)

    def _add_move(self, move: Move, number: int, line: Line, token: Token) -> Variation:
        """Add a move, and give the variation that it joins."""
        owner = self._current
        owner.moves.append(move)
        owner.spots.append((number, line.text, token))
        if self._open:
            self._moves_in_variations += 1
        self._highest_column = max(self._highest_column, move.column or 0, move.source or 0)
        return owner

    def _add_end_comment(
        self, number: int, text: str, comment: str, beside: Variation | None
    ) -> None:
        """Add the comment that ends a line. A move has one inline comment; others go under it."""
        owner = beside or self._current
        inline = bool(beside and beside.moves) and not _has_inline_comment(owner)
        anchor = len(owner.moves) - 1 if inline else len(owner.moves)
        owner.comments.append(comment_in(number, text, comment, anchor, inline=inline))
        if self._open and not self._commented_close and comment.count(")") > comment.count("("):
            self._commented_close = Place(number, text.rindex(")") + 1, 1, text)

    def _add_sign(self, sign: Sign, place: Place) -> Variation:
        """Add a mark or a parenthesis, and give the variation that it is part of."""
        if sign == OPEN:
            self._open_variation(place)
            return self._current
        owner = self._current
        if sign == CLOSE:
            self._close_variation(place)
        else:
            self._add_mark(sign.text, place)
        return owner

    def _add_mark(self, mark: str, place: Place) -> None:
        owner = self._current
        last = len(owner.moves) - 1
        if not owner.moves or last in owner.marks or last in owner.variations:
            advice = _("a move has one mark, right after it: 9h-3!")
            self._add_fault(bad_move(_("this mark has no move of its own"), advice, place))
        else:
            owner.marks[last] = mark

    def _open_variation(self, place: Place) -> None:
        parent = self._current
        if not parent.moves:
            advice = _("a variation stands after the move that it replaces")
            self._add_fault(bad_move(_("this variation has no move before it"), advice, place))
            self._is_stopped = True
            return
        if len(self._open) == MAX_VARIATION_DEPTH:
            self._stop_at_limit(deep_variation(place))
            return
        # Comment lines between a move and its variation become the variation's heading.
        variation = Variation()
        while parent.comments and parent.comments[-1].anchor == len(parent.moves):
            variation.comments.append(parent.comments.pop()._replace(anchor=TOP))
        variation.comments.reverse()
        parent.variations.setdefault(len(parent.moves) - 1, []).append(variation)
        self._open.append(_OpenVariation(variation, place))

    def _close_variation(self, place: Place) -> None:
        if not self._current.moves:
            self._add_fault(bad_move(_("this variation has no move"), None, place))
        self._open.pop()
        if not self._open:
            self._commented_close = None

    def _add_fault(self, fault: ScorpionError) -> None:
        self.faults.append(fault)
        if len(self.faults) >= _MOST_FAULTS:
            self._is_stopped = True

    def _stop_at_limit(self, error: ScorpionError) -> None:
        """Raise the error of a limit, unless a fault came first and is to be reported instead."""
        if not self.faults:
            raise error
        self._is_stopped = True

    def _refuse_open_variation(self) -> None:
        """Add the fault for a missing `)`, and drop the moves that may belong to another line."""
        close = self._commented_close
        if close:
            _cut(self.main, close)
            self.faults = [fault for fault in self.faults if (fault.place or ()) < close]
            message = _("this ) is inside a comment, so it does not close the variation")
            advice = _("a comment runs to the end of its line: put the ) before the #")
            self.faults.append(bad_move(message, advice, close))
        else:
            # A `)` may have been meant for an outer variation, so all that are open are in doubt.
            _cut(self.main, self._open[0].parenthesis)
            message = _("this variation is not closed")
            self.faults.append(bad_move(message, _("end it with )"), self._open[-1].parenthesis))

    def _refuse_columns_beyond(self, columns: int) -> None:
        for variation in (self.main, *all_variations(self.main)):
            for index, move in enumerate(variation.moves):
                try:
                    check_columns(move, columns)
                except ScorpionError as error:
                    self.faults.append(error.at(variation.place_of(index)))
                    variation.moves[index] = UNREADABLE


def _has_inline_comment(variation: Variation) -> bool:
    """Whether a comment stands beside the last move already."""
    if not variation.comments:
        return False
    last = variation.comments[-1]
    return last.inline and last.position == len(variation.moves)


def _cut(line: Variation, place: Place) -> None:
    """Drop all that stands at this place in the file, or after it."""
    end = (place.line, place.column)
    kept = sum((number, token.column) < end for number, _text, token in line.spots)
    del line.moves[kept:]
    del line.spots[kept:]
    line.comments = [comment for comment in line.comments if (comment.place or ()) < place]
    line.marks = {index: mark for index, mark in line.marks.items() if index < kept}
    for index, variations in list(line.variations.items()):
        for variation in variations:
            _cut(variation, place)
        line.variations[index] = [variation for variation in variations if variation.moves]
