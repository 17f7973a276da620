"""The lines under `---`, gathered into moves with their marks, comments and variations."""

from notation.errors import (
    MAX_MOVES,
    MAX_VARIATION_DEPTH,
    Place,
    ScorpionError,
    bad_move,
    deep_variation,
    many_moves,
)
from notation.language import _
from notation.moves import UNREADABLE, Move, check_columns
from notation.record import TOP, Variation, all_variations, comment_in, copied, whole_line
from notation.syntax.tokens import CLOSE, OPEN, WRITTEN, Line, Sign, read_line

_MOST_FAULTS = 100


class MoveTree:
    def __init__(self) -> None:
        self.main = Variation()
        self.open: list[tuple[Variation, Place]] = []  # the variations not yet closed
        self.side_moves = 0
        self.widest = 0  # the highest column named so far, checked once the variant is known
        self.faults: list[ScorpionError] = []
        self.is_stopped = False  # after a fault that leaves the rest without a meaning
        self._hidden_close: Place | None = None  # a `)` in a comment of an open variation

    @property
    def line(self) -> Variation:
        return self.open[-1][0] if self.open else self.main

    def add_lines(self, lines: list[tuple[int, str]]) -> None:
        moves, spots = self.main.moves, self.main.spots
        is_plain = len(lines) <= MAX_MOVES  # whether a written move can just join the main line
        for number, text in lines:
            if is_plain and (written := WRITTEN.get(text)):
                moves.append(written[0])
                spots.append((number, text, written[1]))
            elif text.lstrip().startswith("#"):
                comment, line = text.split("#", 1)[1].rstrip(), self.line
                line.comments.append(comment_in(number, text, comment, len(line.moves), False))
            elif text.strip() and not self.is_stopped:
                self._add(number, read_line(text, depth=len(self.open)))
                room = MAX_MOVES - len(moves) - self.side_moves
                is_plain = not (self.open or self.is_stopped) and len(lines) <= room

    def _add(self, number: int, line: Line) -> None:
        beside = None  # the variation whose last move an inline comment would belong to
        for token in line.tokens:
            meaning = token.meaning
            if self.is_stopped:
                return
            if isinstance(meaning, ScorpionError):
                self._note(meaning.at(line.place(number, token)))
                # PGN's notes stand for no move, so the line can be followed past them.
                meaning = UNREADABLE if line.text[token.column - 1] not in "{$" else meaning
            if isinstance(meaning, Move):
                beside = self.line
                beside.moves.append(meaning)
                beside.spots.append((number, line.text, token))
                self.side_moves += bool(self.open)
                self.widest = max(self.widest, meaning.column or 0, meaning.source or 0)
            elif isinstance(meaning, Sign):
                beside = self._take_sign(meaning, line.place(number, token))
        if len(self.main.moves) + self.side_moves > MAX_MOVES:
            self._pass_limit(many_moves(whole_line(number, line.text)))
        if line.comment is not None:
            owner = beside or self.line
            has_one = any(c.inline and c.position == len(owner.moves) for c in owner.comments[-1:])
            inline = bool(beside and beside.moves and not has_one)
            anchor = len(owner.moves) - inline
            owner.comments.append(comment_in(number, line.text, line.comment, anchor, inline))
            if self.open and line.comment.count(")") > line.comment.count("("):
                place = Place(number, line.text.rindex(")") + 1, 1, line.text)
                self._hidden_close = self._hidden_close or place

    def close(self, columns: int) -> Variation | None:
        """Find the last faults. If there is any, cut the moves at the first, and give them all."""
        if self.open and not self.is_stopped:
            self._refuse_open_variation()
        for line in (self.main, *all_variations(self.main)) if self.widest > columns else ():
            for index, move in enumerate(line.moves):
                try:
                    check_columns(move, columns)
                except ScorpionError as error:
                    self.faults.append(error.at(line.place_of(index)))
                    line.moves[index] = UNREADABLE
        if not self.faults:
            return None
        self.faults.sort(key=lambda fault: fault.place or ())
        del self.faults[_MOST_FAULTS:]
        whole = copied(self.main)
        _cut(self.main, self.faults[0].place or Place(1))
        return whole

    def _refuse_open_variation(self) -> None:
        """What follows was meant for the main line, so nothing from here on is judged."""
        opening = self.open[-1][1]
        fault = bad_move(_("this variation is not closed"), _("end it with )"), opening)
        if self._hidden_close:
            message = _("this ) is inside a comment, so it does not close the variation")
            advice = _("a comment runs to the end of its line: put the ) before the #")
            fault = bad_move(message, advice, self._hidden_close)
        # Its `)` may have closed an outer variation instead, so all that are open are in doubt.
        _cut(self.main, self._hidden_close or self.open[0][1])
        if close := self._hidden_close:
            self.faults = [each for each in self.faults if (each.place or ()) < close]
        self.faults.append(fault)

    def _note(self, fault: ScorpionError) -> None:
        self.faults.append(fault)
        self.is_stopped |= len(self.faults) >= _MOST_FAULTS

    def _pass_limit(self, error: ScorpionError) -> None:
        if not self.faults:
            raise error
        self.is_stopped = True

    def _take_sign(self, sign: Sign, place: Place) -> Variation:
        line = self.line
        last = len(line.moves) - 1
        if sign == CLOSE:
            if last < 0:
                self._note(bad_move(_("this variation has no move"), None, place))
            self.open.pop()
            self._hidden_close = self._hidden_close if self.open else None
        elif sign != OPEN:
            if last < 0 or last in line.marks or last in line.variations:
                advice = _("a move has one mark, right after it: 9h-3!")
                self._note(bad_move(_("this mark has no move of its own"), advice, place))
            else:
                line.marks[last] = sign.text
        elif last < 0:
            advice = _("a variation stands after the move that it replaces")
            self._note(bad_move(_("this variation has no move before it"), advice, place))
            self.is_stopped = True
        elif len(self.open) == MAX_VARIATION_DEPTH:
            self._pass_limit(deep_variation(place))
        else:
            # Comment lines between a move and its variation become the variation's heading.
            variation = Variation()
            while line.comments and line.comments[-1].anchor == len(line.moves):
                variation.comments.append(line.comments.pop()._replace(anchor=TOP))
            variation.comments.reverse()
            line.variations.setdefault(last, []).append(variation)
            self.open.append((variation, place))
            return variation
        return line


def _cut(line: Variation, place: Place) -> None:
    """Drop all that stands at this place in the file, or after it."""
    count = sum((number, token.column) < place[:2] for number, _text, token in line.spots)
    del line.moves[count:], line.spots[count:]
    line.comments[:] = [comment for comment in line.comments if (comment.place or ()) < place]
    line.marks = {index: mark for index, mark in line.marks.items() if index < count}
    for index, variations in list(line.variations.items()):
        for variation in variations:
            _cut(variation, place)
        line.variations[index] = [variation for variation in variations if variation.moves]
