"""The rules of Scorpion. A position is a value: a move gives the next one."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from notation.cards import ACE, KING, RUNS, SUITS, UNKNOWN, Card
from notation.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    ScorpionError,
    UnknownCardError,
    UnreadableMoveError,
    require_type,
)
from notation.layout import (
    Cards,
    Layout,
    absent_suits,
    as_tuples,
    check_layout,
    finished_suits,
    is_opening,
    locate,
    score,
)
from notation.moves import DEAL, Move, check_columns, check_move
from notation.syntax.position_line import format_line, read_position_line
from notation.syntax.tokens import read_move
from notation.variants import Result, Rules, StockRule, Variant, read_rules, rules_of
from notation.writing.board import board_text
from scorpion_cli.engine.refusals import Fault, game_over, refusal, unknown_card


class MoveKind(StrEnum):
    BUILD = "build"  # onto the next higher card of the suit
    LIFT = "lift"  # a king, off other cards or the reserve, into an empty column
    PARK = "park"  # another card into an empty column
    SHIFT = "shift"  # a whole column into an empty one
    DEAL = "deal"


class Step(NamedTuple):
    """A move that was made: the position after it, and what it turned up or finished."""

    position: Position
    move: Move | None = None  # in its written form; None for the start of a game
    turned_up: Cards = ()
    completed: tuple[str, ...] = ()  # the suits whose runs this move finished


class Position(NamedTuple):
    """Where every card lies, and under which rules. It is immutable and hashable.

    It holds the hidden cards too: `masked()` is what a player sees, and so is what `print` and a
    notebook show. Make one with `from_layout` or `from_line`, which raise `ScorpionError` for
    cards that could not lie on a table.

    >>> from notation import deal
    >>> start = Position.from_layout(deal(42))
    >>> start.legal_moves
    (<Move 3h-6>, <Move 5d-2>, <Move 2d-7>)
    >>> start.play("2d-7").position.masked().columns[3]
    ('??', '??', '??', 'Jh', '9h')
    """

    columns: tuple[Cards, ...]
    face_down: tuple[int, ...]
    stock: Cards
    completed: tuple[str, ...]
    variant: Variant
    stock_rule: StockRule

    @classmethod
    def from_layout(
        cls, layout: Layout, variant: str = Variant.CLASSIC, stock_rule: str | None = None
    ) -> Position:
        """The position that a layout settles into."""
        names = read_rules(variant, stock_rule)
        return settled(as_tuples(layout, rules_of(*names)), *names)

    @classmethod
    def from_line(cls, line: str) -> Position:
        """The position that `line` wrote."""
        return settled(*read_position_line(line))

    def __str__(self) -> str:
        """The board, as the player sees it."""
        return board_text(self.masked())

    def _repr_svg_(self) -> str:
        from notation.writing.svg import picture

        return picture(self.masked())

    @property
    def line(self) -> str:
        """The position on one line, with whatever hidden cards it holds."""
        return format_line(self.layout, self.variant, self.stock_rule)

    @property
    def rules(self) -> Rules:
        return rules_of(self.variant, self.stock_rule)

    @property
    def layout(self) -> Layout:
        return Layout(self.columns, self.face_down, self.stock)

    def masked(self) -> Position:
        """The player's view: the same position with `??` for every hidden card."""
        piles = zip(self.columns, self.face_down, strict=True)
        columns = tuple((UNKNOWN,) * down + column[down:] for column, down in piles)
        return self._replace(columns=columns, stock=reserve(self) or (UNKNOWN,) * len(self.stock))

    @property
    def score(self) -> int:
        """The score, as Aisleriot counts it. A win is 100."""
        return score(self.layout, len(self.completed))

    @property
    def status(self) -> Result:
        if len(self.completed) == len(SUITS):
            return Result.WON
        return Result.PLAYING if self._can_move() else Result.LOST

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Builds, then kings lifted off other cards, then `deal`, then the rest."""
        if self.status is not Result.PLAYING:
            return ()
        pressing = list(pressing_moves(self))
        rest = [move for move, is_shift in self._moves_to_empty_columns() if move not in pressing]
        return (*pressing, *([] if self._fault_of_deal() else [DEAL]), *rest)

    def is_legal(self, move: Move | str) -> bool:
        """Whether the rules allow a move, in any of its forms, even if it would turn up a `??`."""
        try:
            self.play(move)
        except (IllegalMoveError, AmbiguousMoveError, UnreadableMoveError):
            return False
        except UnknownCardError:
            pass
        return True

    def kind_of(self, move: Move | str) -> MoveKind:
        """Of a legal move in any of its forms: `build`, `lift`, `park`, `shift` or `deal`."""
        try:
            written = self.play(move).move
        except UnknownCardError as unknown:
            written = read_move(unknown.move, len(self.columns))
        assert written is not None
        return kind_of_legal(self, written)

    def play(self, move: Move | str) -> Step:
        """Make a move, in any of its forms, or raise an error that says why not."""
        columns, face_down, stock, completed, variant, stock_rule = self
        if type(move) is not Move:
            require_type("move", move, Move, str)
            if isinstance(move, str):
                move = read_move(move, len(columns))
        card, number, onto, other = move
        if type(card) is not Card or type(number) is not int or onto or other:
            return self._play_unwritten(move)
        if number < 1 or number > len(columns):
            check_columns(move, len(columns))
        source = 0
        for column in columns:
            if card in column:
                break
            source += 1
        else:
            return self._play_from_stock(card, number, move)
        depth, down, target = column.index(card), face_down[source], columns[number - 1]
        if depth < down:
            raise self._refusal(Fault.CARD_HIDDEN, move)
        if number == source + 1:
            raise self._refusal(Fault.SAME_COLUMN, move)
        if not target or target[-1] is not card.builds_on:
            self._check_landing(card, target, move)
            # The game can be over only if a whole column moves, or if every run is finished.
            if (not depth or len(completed) == len(SUITS)) and self.status is not Result.PLAYING:
                raise self._refusal(Fault.GAME_OVER, move)
        after = list(columns)
        after[source] = column[:depth]
        after[number - 1] = grown = target + column[depth:]
        # Only in a long column can a run be finished. Elsewhere at most one card turns up.
        if (len(grown) >= KING and (grown[-KING].rank == KING or variant.rules.runs_stay)) or (
            len(column) >= KING and (column[depth - 1].rank == ACE or variant.rules.runs_stay)
        ):
            return self._settle(after, stock, move, [])
        turned_up: Cards = ()
        if depth == down > 0:
            turned_up = (column[depth - 1],)
            if turned_up[0] is UNKNOWN:
                raise unknown_card(move, source + 1)
            face_down = (*face_down[:source], down - 1, *face_down[source + 1 :])
        position = (tuple(after), face_down, stock, completed, variant, stock_rule)
        return _new(Step, (_new(Position, position), move, turned_up, ()))

    def _check_landing(self, card: Card, target: Cards, move: Move) -> None:
        if target:
            if target[-1] is not card.builds_on:
                raise self._refusal(_misfit(card, target[-1]), move)
        elif card not in self.variant.empty_column_takes:
            raise self._refusal(Fault.EMPTY_COLUMN_NEEDS_KING, move)

    def _check_face_up(self, card: Card, move: Move) -> None:
        place = locate(self.columns, card)
        is_face_up = place[1] >= self.face_down[place[0]] if place else card in reserve(self)
        if not (card.rank and is_face_up):
            is_gone = card.suit in self.completed
            raise self._refusal(Fault.CARD_GONE if is_gone else Fault.CARD_HIDDEN, move)

    def _play_from_stock(self, card: Card, number: int, move: Move) -> Step:
        self._check_face_up(card, move)
        self._check_landing(card, self.columns[number - 1], move)
        after = list(self.columns)
        after[number - 1] += (card,)
        return self._settle(after, tuple(each for each in self.stock if each is not card), move, [])

    def _play_unwritten(self, move: Move) -> Step:
        """The deal, or a form that stands for one of the legal moves: `9h`, `9h-10h` or `2-5`."""
        if move == DEAL:
            return self._deal()
        check_move(move)
        check_columns(move, len(self.columns))
        card, onto = move.card, move.onto
        if card is None:
            cards = self.columns[(move.source or 0) - 1]
            meant = [m for m in self.legal_moves if m.column == move.column and m.card in cards]
            if len(meant) != 1:
                raise self._refusal(Fault.AMBIGUOUS_MOVE if meant else Fault.NO_SUCH_MOVE, move)
            return self.play(meant[0])
        if move.column:
            return self.play(Move(card, int(move.column)))
        self._check_face_up(card, move)
        if onto and onto is not card.builds_on:
            raise self._refusal(_misfit(card, onto), move)
        for legal in self.legal_moves:
            if legal.card is card and legal.column and (self.columns[legal.column - 1] or not onto):
                return self.play(legal)
        fault = Fault.KING_NEEDS_EMPTY_COLUMN if card.rank == KING else Fault.TARGET_NOT_FREE
        raise self._refusal(fault, move)

    def _deal(self) -> Step:
        if fault := self._fault_of_deal():
            raise self._refusal(fault, DEAL)
        columns = list(self.columns)
        for index, card in enumerate(self.stock):
            columns[index] += (card,)
        return self._settle(columns, (), DEAL, list(self.stock))

    def _fault_of_deal(self) -> Fault | None:
        if self.stock_rule.is_reserve:
            return Fault.NO_DEAL
        if not self.stock:
            return Fault.STOCK_EMPTY
        if self.stock_rule.waits and any(pressing_moves(self)):
            return Fault.MOVES_REMAIN
        return None

    def _can_move(self) -> bool:
        """Whether there is, or may be, a move other than a whole column's to an empty one."""
        if self.stock and (not self.stock_rule.is_reserve or UNKNOWN in self.stock):
            return True
        if not all(self.columns):
            takes = self.variant.empty_column_takes
            for index, column in enumerate(self.columns):
                if not takes.isdisjoint(column[self.face_down[index] or 1 :]):
                    return True
            if not takes.isdisjoint(self.stock):
                return True
        return any(self._builds())

    def _builds(self) -> Iterator[Move]:
        wanted = {c[-1].takes: number for number, c in enumerate(self.columns, 1) if c}
        for number, (column, down) in enumerate(zip(self.columns, self.face_down, strict=True), 1):
            for card in filter(wanted.__contains__, column[down:]):
                if wanted[card] != number:
                    yield Move(card, wanted[card])
        for card in filter(wanted.__contains__, reserve(self)):
            yield Move(card, wanted[card])

    def _moves_to_empty_columns(self) -> Iterator[tuple[Move, bool]]:
        """Each move, and whether it is a shift: a whole column that only changes its place."""
        if all(self.columns):
            return
        empty = [number for number, column in enumerate(self.columns, 1) if not column]
        fits = self.variant.empty_column_takes.__contains__
        for column, down in zip(self.columns, self.face_down, strict=True):
            for card in filter(fits, column[down:]):
                for number in empty:
                    yield Move(card, number), not down and card is column[0]
        for card, number in product(filter(fits, reserve(self)), empty):
            yield Move(card, number), False

    def _settle(
        self, columns: list[Cards], stock: Cards, move: Move | None, turned_up: list[Card]
    ) -> Step:
        """Turn up face-down ends and take finished runs away, until nothing changes."""
        face_down = list(self.face_down)
        runs_stay = self.variant.rules.runs_stay
        completed: tuple[str, ...] = ()
        for index, column in enumerate(columns):
            while column:
                end = column[-1]
                if len(column) == face_down[index]:
                    face_down[index] -= 1
                    turned_up.append(end)
                if end.rank != ACE or runs_stay:
                    break
                if column[face_down[index] :][-KING:] != RUNS[end.suit]:
                    break
                completed += (end.suit,)
                columns[index] = column = column[:-KING]
        if UNKNOWN in turned_up:
            ends = (n for n, column in enumerate(columns, 1) if column[-1:] == (UNKNOWN,))
            raise unknown_card(move, next(ends))
        suits = tuple(sorted(self.completed + completed)) if completed else self.completed
        if runs_stay:
            suits = finished_suits(Layout(tuple(columns), tuple(face_down), stock))
            completed = tuple(suit for suit in suits if suit not in self.completed)
        after = (tuple(columns), tuple(face_down), stock, suits, self.variant, self.stock_rule)
        return _new(Step, (_new(Position, after), move, tuple(turned_up), completed))

    def _refusal(self, fault: Fault, move: Move) -> ScorpionError:
        if (status := self.status) is not Result.PLAYING:
            return game_over(status)
        return refusal(fault, move, self.masked().layout, self.legal_moves)


# `tuple.__new__` takes half the time of a named tuple's constructor, and each move makes two.
_new = tuple.__new__


def _misfit(card: Card, end: Card) -> Fault:
    if card.rank == KING:
        return Fault.KING_NEEDS_EMPTY_COLUMN
    return Fault.WRONG_RANK if end.suit == card.suit else Fault.WRONG_SUIT


def settled(layout: Layout, variant: Variant, stock_rule: StockRule) -> Position:
    """As `Position.from_layout`, for a layout that is known to be sound."""
    start = _new(Position, (*layout, absent_suits(layout), variant, stock_rule))
    if variant.rules.rows < KING and is_opening(layout, variant.rules):
        return start  # its ends are face up, and no column is long enough for a run
    return start._settle(list(layout.columns), layout.stock, None, []).position


def reserve(position: Position) -> Cards:
    """The cards of the stock that lie face up, ready to be played."""
    return position.stock if position.stock_rule.is_reserve else ()


def landings(position: Position) -> int:
    """On how many columns, from the first, the stock is still to be dealt."""
    return 0 if position.stock_rule.is_reserve else len(position.stock)


def kind_of_legal(position: Position, move: Move) -> MoveKind:
    """As `Position.kind_of`, for one of its `legal_moves`. That is not checked."""
    if not (move.card and move.column):
        return MoveKind.DEAL
    if position.columns[move.column - 1]:
        return MoveKind.BUILD
    if any(column[0] is move.card for column in position.columns if column):
        return MoveKind.SHIFT
    return MoveKind.LIFT if move.card.rank == KING else MoveKind.PARK


def can_go_back(position: Position, move: Move) -> bool:
    """Whether a legal move can be taken back by another, and so may lead round in a circle.

    A shift can, and so can a move that parks a card which lay on its next higher one.
    """
    place = locate(position.columns, move.card) if move.card else None
    if place is None or move.column is None or position.columns[move.column - 1]:
        return False
    index, depth = place
    if depth <= position.face_down[index]:
        return depth == 0
    return position.columns[index][depth - 1].takes is move.card


def pressing_moves(position: Position) -> Iterator[Move]:
    """The moves that hold the stock back: builds, and kings lifted off other cards."""
    yield from position._builds()
    for move, is_shift in position._moves_to_empty_columns():
        if not is_shift and move.card and move.card.rank == KING:
            yield move


def check_position(position: Position) -> None:
    """Refuse a position, perhaps made by a program, that no game could reach."""
    require_type("position", position, Position)
    require_type("variant", position.variant, Variant)
    require_type("stock_rule", position.stock_rule, StockRule)
    check_layout(position.layout, position.rules)


def start_of(position: Position) -> tuple[Layout, Rules]:
    """What games of the same deal share. Two names may stand for the same rules."""
    return position.layout, position.rules
