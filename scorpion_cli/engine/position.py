"""The rules of Scorpion. A position is a value: a move gives the next one.

A column is listed from its base to its end, and the end is the card that nothing lies on. Any
face-up card can move, and takes its tail along, which is all the cards that lie on it. It goes onto
the next higher card of its suit, if that is the end of another column:

    9c  8h              9c  8h
    7h        7h-2          7h
    Ks                      Ks

The written form of a move, as here, names the card and the column that it goes to. Thirteen cards
of a suit from the king down to the ace are a run, and four runs win. The stock is dealt onto the
first columns or, under some rules, lies face up as a reserve, whose cards are played one by one.

A card that is not known is given as `??`. A move that would turn one up raises `UnknownCardError`.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from notation.arguments import require_type
from notation.cards import ACE, KING, RUNS, SUITS, UNKNOWN, Card
from notation.exceptions import (
    AmbiguousMoveError,
    IllegalMoveError,
    ScorpionError,
    UnknownCardError,
    UnreadableMoveError,
)
from notation.layout import (
    Cards,
    Layout,
    absent_suits,
    check_layout,
    checked_layout,
    finished_suits,
    is_opening,
    locate,
    score,
)
from notation.moves import DEAL, Move, check_columns, check_move
from notation.result import Result
from notation.rules import Rules, StockRule
from notation.syntax.position_line import format_line, read_position_line
from notation.syntax.tokenizer import read_move
from notation.variants import Variant, read_rules, rules_of
from notation.writing.board import board_text
from scorpion_cli.engine.refusals import Fault, game_over, refusal, unknown_card


class MoveKind(StrEnum):
    BUILD = "build"
    """A card goes onto the next higher card of its suit."""
    LIFT = "lift"
    """A king goes into an empty column, off other cards or from the reserve."""
    PARK = "park"
    """A card other than a king goes into an empty column, as some variants allow."""
    SHIFT = "shift"
    """A whole column goes into an empty one."""
    DEAL = "deal"


class Step(NamedTuple):
    """A move that was made: the position after it, and what it turned up or finished."""

    position: Position
    move: Move | None = None
    """The move in its written form. It is None for the start of a game."""
    turned_up: Cards = ()
    completed: tuple[str, ...] = ()
    """The suits whose runs this move finished."""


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
    """The cards of each column, from its base to its end."""
    face_down: tuple[int, ...]
    """How many cards at the base of each column lie face down."""
    stock: Cards
    completed: tuple[str, ...]
    """The suits whose runs are finished."""
    variant: Variant
    stock_rule: StockRule

    @classmethod
    def from_layout(
        cls, layout: Layout, variant: str = Variant.CLASSIC, stock_rule: str | None = None
    ) -> Position:
        """Give the position of a layout, once its ends are turned up and its runs are finished."""
        variant, stock_rule = read_rules(variant, stock_rule)
        layout = checked_layout(layout, rules_of(variant, stock_rule))
        return settled(layout, variant, stock_rule)

    @classmethod
    def from_line(cls, line: str) -> Position:
        """Read a position from the text that its property `line` gives."""
        return settled(*read_position_line(line))

    def __str__(self) -> str:
        """Give the board, as the player sees it."""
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
        """Give the player's view: the same position with `??` for every hidden card."""
        piles = zip(self.columns, self.face_down, strict=True)
        columns = tuple((UNKNOWN,) * down + column[down:] for column, down in piles)
        stock = self.stock if self.stock_rule.is_reserve else (UNKNOWN,) * len(self.stock)
        return self._replace(columns=columns, stock=stock)

    @property
    def score(self) -> int:
        """The score, as GNOME's solitaire program Aisleriot counts it. A win is 100."""
        return score(self.layout, len(self.completed))

    @property
    def status(self) -> Result:
        if len(self.completed) == len(SUITS):
            return Result.WON
        return Result.PLAYING if self._can_move() else Result.LOST

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Builds come first, then kings lifted off other cards, then `deal`, then the rest."""
        if self.status is not Result.PLAYING:
            return ()
        pressing = list(pressing_moves(self))
        rest = [move for move, _is_shift in self._moves_to_empty_columns() if move not in pressing]
        if self._fault_of_deal():
            return (*pressing, *rest)
        return (*pressing, DEAL, *rest)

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
        """Say what a legal move, in any of its forms, is: a build, lift, park, shift or deal."""
        try:
            written = self.play(move).move
        except UnknownCardError as unknown:
            written = read_move(unknown.move, len(self.columns))
        assert written is not None
        return kind_of_legal(self, written)

    def play(self, move: Move | str) -> Step:
        """Make a move, in any of its forms, or raise an error that says why not."""
        # Every move of every game comes through here. So the common case, a legal move in its
        # written form that finishes no run, is done in one piece, and calls no other method.
        columns, face_down, stock, completed, variant, stock_rule = self
        if type(move) is not Move:
            require_type("move", move, Move, str)
            if isinstance(move, str):
                move = read_move(move, len(columns))
        card, number, onto, from_column = move
        if type(card) is not Card or type(number) is not int or onto or from_column:
            return self._play_unwritten(move)
        if number < 1 or number > len(columns):
            check_columns(move, len(columns))
        # Counting by hand is quicker than `enumerate`.
        source_index = 0
        for column in columns:
            if card in column:
                break
            source_index += 1
        else:
            return self._play_from_stock(card, number, move)
        # The depth of a card is the number of cards that lie under it.
        depth = column.index(card)
        down = face_down[source_index]
        target = columns[number - 1]
        if depth < down:
            raise self._refusal(Fault.CARD_HIDDEN, move)
        if number == source_index + 1:
            raise self._refusal(Fault.SAME_COLUMN, move)
        if not target or target[-1] is not card.builds_on:
            self._check_landing(card, target, move)
            # A move that fits shows that the game is not over, unless it only shifts a whole column
            # or every run is finished. So the slow `status` is asked for only in those cases.
            if (not depth or len(completed) == len(SUITS)) and self.status is not Result.PLAYING:
                raise self._refusal(Fault.GAME_OVER, move)
        grown = target + column[depth:]
        after = list(columns)
        after[source_index] = column[:depth]
        after[number - 1] = grown
        # A move can finish a run in the column that grows, or lay one bare in the column that it
        # leaves. Either needs 13 cards, which is the value of `KING`. Where runs stay on the table,
        # a move can also break one. In any other case, at most one card turns up.
        if (len(grown) >= KING and (grown[-KING].rank == KING or variant.rules.runs_stay)) or (
            len(column) >= KING and (column[depth - 1].rank == ACE or variant.rules.runs_stay)
        ):
            return self._settle(after, stock, move, [])
        turned_up: Cards = ()
        if depth == down and down > 0:
            turned_up = (column[depth - 1],)
            if turned_up[0] is UNKNOWN:
                raise unknown_card(move, source_index + 1)
            face_down = (*face_down[:source_index], down - 1, *face_down[source_index + 1 :])
        position = _new(Position, (tuple(after), face_down, stock, completed, variant, stock_rule))
        return _new(Step, (position, move, turned_up, ()))

    def _check_landing(self, card: Card, target: Cards, move: Move) -> None:
        if target:
            if target[-1] is not card.builds_on:
                raise self._refusal(_misfit(card, target[-1]), move)
        elif card not in self.variant.empty_column_takes:
            raise self._refusal(Fault.EMPTY_COLUMN_NEEDS_KING, move)

    def _check_face_up(self, card: Card, move: Move) -> None:
        location = locate(self.columns, card)
        if location is None:
            is_face_up = card in reserve(self)
        else:
            index, depth = location
            is_face_up = depth >= self.face_down[index]
        # A `??` has no rank, and cannot be moved.
        if not (card.rank and is_face_up):
            is_gone = card.suit in self.completed
            raise self._refusal(Fault.CARD_GONE if is_gone else Fault.CARD_HIDDEN, move)

    def _play_from_stock(self, card: Card, number: int, move: Move) -> Step:
        self._check_face_up(card, move)
        self._check_landing(card, self.columns[number - 1], move)
        after = list(self.columns)
        after[number - 1] += (card,)
        stock = tuple(each for each in self.stock if each is not card)
        return self._settle(after, stock, move, [])

    def _play_unwritten(self, move: Move) -> Step:
        """Deal the stock, or make a move in a form such as `9h`, `9h-10h` or `2-5`."""
        if move == DEAL:
            return self._deal()
        check_move(move)
        check_columns(move, len(self.columns))
        if move.card is None:
            return self.play(self._meant_by_two_columns(move))
        if move.column:
            return self.play(Move(move.card, int(move.column)))
        return self.play(self._meant_by_a_card(move.card, move))

    def _meant_by_two_columns(self, move: Move) -> Move:
        """Find the one legal move that a form such as `2-5` stands for."""
        assert move.source is not None
        cards = self.columns[move.source - 1]
        meant = [
            legal
            for legal in self.legal_moves
            if legal.column == move.column and legal.card in cards
        ]
        if not meant:
            raise self._refusal(Fault.NO_SUCH_MOVE, move)
        if len(meant) > 1:
            raise self._refusal(Fault.AMBIGUOUS_MOVE, move)
        return meant[0]

    def _meant_by_a_card(self, card: Card, move: Move) -> Move:
        """Find the first legal move that a form such as `9h` or `9h-10h` stands for."""
        self._check_face_up(card, move)
        if move.onto and move.onto is not card.builds_on:
            raise self._refusal(_misfit(card, move.onto), move)
        for legal in self.legal_moves:
            if legal.card is card and legal.column:
                is_build = bool(self.columns[legal.column - 1])
                if is_build or not move.onto:
                    return legal
        fault = Fault.KING_NEEDS_EMPTY_COLUMN if card.rank == KING else Fault.TARGET_NOT_FREE
        raise self._refusal(fault, move)

    def _deal(self) -> Step:
        fault = self._fault_of_deal()
        if fault:
            raise self._refusal(fault, DEAL)
        columns = list(self.columns)
        for index, card in enumerate(self.stock):
            columns[index] += (card,)
        return self._settle(columns, (), DEAL, list(self.stock))

    def _fault_of_deal(self) -> Fault | None:
        """Say why the stock cannot be dealt now, or give None if it can."""
        if self.stock_rule.is_reserve:
            return Fault.NO_DEAL
        if not self.stock:
            return Fault.STOCK_EMPTY
        if self.stock_rule.waits and any(pressing_moves(self)):
            return Fault.MOVES_REMAIN
        return None

    def _can_move(self) -> bool:
        """Whether there is, or may be, a move other than a whole column's to an empty one."""
        # A stock can still be dealt, and a `??` in a reserve may be a card that fits.
        if self.stock and (not self.stock_rule.is_reserve or UNKNOWN in self.stock):
            return True
        if not all(self.columns):
            takes = self.variant.empty_column_takes
            for index, column in enumerate(self.columns):
                # A face-up base is passed over, since to move it would only shift its column.
                first = self.face_down[index] or 1
                if not takes.isdisjoint(column[first:]):
                    return True
            if not takes.isdisjoint(self.stock):
                return True
        return any(self._builds())

    def _builds(self) -> Iterator[Move]:
        # This maps each card that some column's end would take to the number of that column.
        wanted = {cards[-1].takes: number for number, cards in enumerate(self.columns, 1) if cards}
        # A `filter` over a dictionary's own method is quicker than a test in the loop.
        for number, (column, down) in enumerate(zip(self.columns, self.face_down, strict=True), 1):
            for card in filter(wanted.__contains__, column[down:]):
                if wanted[card] != number:
                    yield Move(card, wanted[card])
        for card in filter(wanted.__contains__, reserve(self)):
            yield Move(card, wanted[card])

    def _moves_to_empty_columns(self) -> Iterator[tuple[Move, bool]]:
        """Yield each move into an empty column, and whether it only shifts a whole column."""
        if all(self.columns):
            return
        empty = [number for number, column in enumerate(self.columns, 1) if not column]
        fits = self.variant.empty_column_takes.__contains__
        for column, down in zip(self.columns, self.face_down, strict=True):
            for card in filter(fits, column[down:]):
                is_shift = not down and card is column[0]
                for number in empty:
                    yield Move(card, number), is_shift
        for card, number in product(filter(fits, reserve(self)), empty):
            yield Move(card, number), False

    def _settle(
        self, columns: list[Cards], stock: Cards, move: Move | None, turned_up: list[Card]
    ) -> Step:
        """Turn up face-down ends and take finished runs away, until nothing changes.

        `columns` and `stock` are as the move left them, and `turned_up` has any cards that it
        dealt. `columns` and `turned_up` are changed in place.
        """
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
                column = column[:-KING]
                columns[index] = column
        if UNKNOWN in turned_up:
            raise unknown_card(move, _first_with_an_unknown_end(columns))
        all_completed = self.completed
        if runs_stay:
            all_completed = finished_suits(Layout(tuple(columns), tuple(face_down), stock))
            completed = tuple(suit for suit in all_completed if suit not in self.completed)
        elif completed:
            all_completed = tuple(sorted(self.completed + completed))
        after = (
            tuple(columns),
            tuple(face_down),
            stock,
            all_completed,
            self.variant,
            self.stock_rule,
        )
        return _new(Step, (_new(Position, after), move, tuple(turned_up), completed))

    def _refusal(self, fault: Fault, move: Move) -> ScorpionError:
        status = self.status
        if status is not Result.PLAYING:
            return game_over(status)
        return refusal(fault, move, self.masked().layout, self.legal_moves)


# `tuple.__new__` takes half the time of a named tuple's constructor, and each move makes two.
_new = tuple.__new__


def _first_with_an_unknown_end(columns: list[Cards]) -> int:
    return next(number for number, cards in enumerate(columns, 1) if cards and cards[-1] is UNKNOWN)


def _misfit(card: Card, end: Card) -> Fault:
    """Say why a card does not go onto this end of a column."""
    if card.rank == KING:
        return Fault.KING_NEEDS_EMPTY_COLUMN
    return Fault.WRONG_RANK if end.suit == card.suit else Fault.WRONG_SUIT


def settled(layout: Layout, variant: Variant, stock_rule: StockRule) -> Position:
    """Do as `Position.from_layout` does, for a layout that is known to be valid."""
    start = _new(Position, (*layout, absent_suits(layout), variant, stock_rule))
    if variant.rules.rows < KING and is_opening(layout, variant.rules):
        # The ends of a fresh deal are face up, and no column is long enough for a run.
        return start
    return start._settle(list(layout.columns), layout.stock, None, []).position


def reserve(position: Position) -> Cards:
    """Give the cards of the stock that lie face up, ready to be played."""
    return position.stock if position.stock_rule.is_reserve else ()


def landings(position: Position) -> int:
    """Count the columns, from the first, on which a card of the stock is still to land."""
    return 0 if position.stock_rule.is_reserve else len(position.stock)


def kind_of_legal(position: Position, move: Move) -> MoveKind:
    """Do as `Position.kind_of` does, for a move that is known to be among its `legal_moves`."""
    if not (move.card and move.column):
        return MoveKind.DEAL
    if position.columns[move.column - 1]:
        return MoveKind.BUILD
    if any(column[0] is move.card for column in position.columns if column):
        return MoveKind.SHIFT
    return MoveKind.LIFT if move.card.rank == KING else MoveKind.PARK


def can_go_back(position: Position, move: Move) -> bool:
    """Whether a legal move can be taken back by another, and so may lead round in a circle.

    The shift of a whole column can be taken back. So can the move of a card into an empty column,
    if the card lay on the next higher one of its suit.
    """
    if not move.card or move.column is None or position.columns[move.column - 1]:
        return False
    location = locate(position.columns, move.card)
    if location is None:
        return False
    index, depth = location
    if depth <= position.face_down[index]:
        return depth == 0
    return position.columns[index][depth - 1].takes is move.card


def pressing_moves(position: Position) -> Iterator[Move]:
    """Yield the builds, and the moves that lift a king off other cards into an empty column.

    Under the stock rule `when-stuck`, the stock cannot be dealt while there is such a move.
    """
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
    """Give the layout and the rules, by which games of one deal are recognised.

    It holds the rules and not the variant, since two variants' names may stand for the same rules.
    """
    return position.layout, position.rules
