"""The lines under `---`, gathered into moves with their marks, comments and variations."""

from notation.errors import Place, ScorpionError, bad_move
from notation.language import _
from notation.limits import MAX_MOVES, MAX_VARIATION_DEPTH, deep_variation, many_moves
from notation.moves import Move, check_columns
from notation.record import TOP, Variation, all_variations, comment_in, whole_line
from notation.syntax.tokens import CLOSE, OPEN, Line, Sign


class MoveTree:
    def __init__(self) -> None:
        self.main = Variation()
        self.open: list[tuple[Variation, Place]] = []  # the variations not yet closed
        self.side_moves = 0
        self.widest = 0  # the highest column named so far, checked once the variant is known
        self.fault: ScorpionError | None = None  # nothing after it is read

    @property
    def line(self) -> Variation:
        return self.open[-1][0] if self.open else self.main

    def add(self, number: int, line: Line) -> None:
        beside = None  # the variation whose last move an inline comment would belong to
        for token in line.tokens:
            meaning = token.meaning
            if isinstance(meaning, Move):
                beside = self.line
                beside.moves.append(meaning)
                beside.spots.append((number, line, token))
                self.side_moves += bool(self.open)
                self.widest = max(self.widest, meaning.column or 0, meaning.source or 0)
            elif isinstance(meaning, Sign):
                beside = self._take_sign(meaning, line.place(number, token))
            elif isinstance(meaning, ScorpionError):
                self.fault = meaning.at(line.place(number, token))
            if self.fault:
                return
        if len(self.main.moves) + self.side_moves > MAX_MOVES:
            raise many_moves(whole_line(number, line.text))
        if line.comment is not None:
            owner = beside or self.line
            has_one = any(c.inline and c.position == len(owner.moves) for c in owner.comments[-1:])
            inline = bool(beside and beside.moves and not has_one)
            anchor = len(owner.moves) - inline
            owner.comments.append(comment_in(number, line.text, line.comment, anchor, inline))

    def close(self, columns: int) -> None:
        """At the end of the game, refuse an open variation or a column that the table lacks."""
        if self.open and not self.fault:
            message = _("this variation is not closed")
            self.fault = bad_move(message, _("end it with )"), self.open[-1][1])
        for line in (self.main, *all_variations(self.main)) if self.widest > columns else ():
            for index, move in enumerate(line.moves):
                try:
                    check_columns(move, columns)
                except ScorpionError as error:
                    error.at(line.place_of(index))
                    self.fault = min(error, self.fault or error, key=lambda each: each.place or ())
                    del line.moves[index:], line.spots[index:]

    def _take_sign(self, sign: Sign, place: Place) -> Variation:
        line = self.line
        last = len(line.moves) - 1
        if sign == CLOSE:
            if last < 0:
                self.fault = bad_move(_("this variation has no move"), None, place)
            self.open.pop()
        elif sign != OPEN:
            if last < 0 or last in line.marks or last in line.variations:
                advice = _("a move has one mark, right after it: 9h-3!")
                self.fault = bad_move(_("this mark has no move of its own"), advice, place)
            else:
                line.marks[last] = sign.text
        elif last < 0:
            advice = _("a variation stands after the move that it replaces")
            self.fault = bad_move(_("this variation has no move before it"), advice, place)
        elif len(self.open) == MAX_VARIATION_DEPTH:
            raise deep_variation(place)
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
