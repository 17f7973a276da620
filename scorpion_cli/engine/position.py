"""The rules of Scorpion. A position is a value: a move gives the next one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from notation.cards import ACE, KING, RUNS, UNKNOWN, Card
from notation.errors import ScorpionError
from notation.layout import COLUMNS, Cards, Layout, absent_suits, is_opening
from notation.moves import DEAL, Move
from notation.syntax.tokens import read_move
from notation.variants import Result, StockRule, Variant


class Step(NamedTuple):
    """A move that was made, and what came of it."""

    position: Position
    move: Move | None = None  # in its written form; None for the start of a game
    turned_up: Cards = ()
    completed: tuple[str, ...] = ()  # the suits whose runs left with this move


class Position(NamedTuple):
    columns: tuple[Cards, ...]
    face_down: tuple[int, ...]
    stock: Cards
    completed: tuple[str, ...]
    variant: Variant
    stock_rule: StockRule

    @classmethod
    def from_layout(
        cls,
        layout: Layout,
        variant: str = Variant.CLASSIC,
        stock_rule: str = StockRule.WHEN_STUCK,
    ) -> Position:
        """The position that a layout settles into."""
        start = cls(
            *layout, absent_suits(layout), Variant.read(variant), StockRule.read(stock_rule)
        )
        if is_opening(layout):  # its ends are face up, and no column is long enough for a run
            return start
        return start._settle(list(layout.columns), layout.stock, None, []).position

    @property
    def layout(self) -> Layout:
        return Layout(self.columns, self.face_down, self.stock)

    def masked(self) -> Position:
        """The player's view: the same position with `??` for every hidden card."""
        columns = tuple(
            (UNKNOWN,) * down + column[down:]
            for column, down in zip(self.columns, self.face_down, strict=True)
        )
        return self._replace(columns=columns, stock=(UNKNOWN,) * len(self.stock))

    @property
    def status(self) -> Result:
        if self.stock or self._can_move():
            return Result.PLAYING
        return Result.LOST if any(self.columns) else Result.WON

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Builds, then kings lifted off other cards, then `deal`, then the rest."""
        if self.status is not Result.PLAYING:
            return ()
        pressing = list(pressing_moves(self))
        rest = [move for move, _ in self._moves_to_empty_columns() if move not in pressing]
        return (*pressing, *([DEAL] if self._may_deal() else []), *rest)

    def play(self, move: Move | str) -> Step:
        """Make a move, in any of its forms, or raise an error that says why not."""
        if isinstance(move, str):
            move = read_move(move)
        card, number, _, _ = move
        if card is None or number is None:
            return self._play_unwritten(move)
        columns, face_down, stock, completed, variant, stock_rule = self
        source = 0
        for column in columns:
            if card in column:
                break
            source += 1
        else:
            raise self._refusal(move)
        depth = column.index(card)
        down = face_down[source]
        if depth < down or not 0 < number <= COLUMNS or number == source + 1:
            raise self._refusal(move)
        target = columns[number - 1]
        if target:
            if target[-1] is not card.builds_on:
                raise self._refusal(move)
        elif card not in variant.empty_column_takes:
            raise self._refusal(move)
        elif not depth and not stock and not self._can_move():
            raise self._refusal(move)  # a shift is the one move still possible in a lost game
        after = list(columns)
        after[source] = column[:depth]
        after[number - 1] = grown = target + column[depth:]
        # Most moves bare no face-down card and no ace of a long column, and have nothing to settle.
        if (
            depth == down > 0
            or (depth >= KING and column[depth - 1].rank == ACE)
            or (len(grown) >= KING and grown[-1].rank == ACE and grown[-KING].rank == KING)
        ):
            return self._settle(after, self.stock, move, [])
        position = (tuple(after), face_down, stock, completed, variant, stock_rule)
        return _new(Step, (_new(Position, position), move, (), ()))

    def _play_unwritten(self, move: Move) -> Step:
        if move == DEAL:
            if not self._may_deal():
                raise self._refusal(move)
            columns = list(self.columns)
            for index, card in enumerate(self.stock):
                columns[index] += (card,)
            return self._settle(columns, (), move, list(self.stock))
        meant = self._meanings(move)
        if len(meant) != 1:
            raise self._refusal(move)
        return self.play(meant[0])

    def _meanings(self, move: Move) -> list[Move]:
        """The legal moves that `9h`, `9h-10h` or `2-5` could stand for."""
        legal = self.legal_moves
        if move.source is not None:
            cards = self.columns[move.source - 1] if 0 < move.source <= COLUMNS else ()
            return [m for m in legal if m.column == move.column and m.card in cards]
        if move.onto is not None:
            return [m for m in legal if m.card is move.card and self._end(m) is move.onto]
        return [m for m in legal if m.card is move.card][:1]

    def _end(self, move: Move) -> Card | None:
        """The card that a move lands on."""
        target = self.columns[move.column - 1] if move.column else ()
        return target[-1] if target else None

    def _can_move(self) -> bool:
        """Whether there is a move on the table that is not a shift."""
        if not all(self.columns):
            takes = self.variant.empty_column_takes
            for index, column in enumerate(self.columns):
                if not takes.isdisjoint(column[self.face_down[index] or 1 :]):
                    return True
        return any(self._builds())

    def _may_deal(self) -> bool:
        if not self.stock:
            return False
        return not self.stock_rule.waits or next(pressing_moves(self), None) is None

    def _builds(self) -> Iterator[Move]:
        wanted = {c[-1].takes: number for number, c in enumerate(self.columns, 1) if c}
        for index, column in enumerate(self.columns):
            for card in column[self.face_down[index] :]:
                if card in wanted and wanted[card] != index + 1:
                    yield Move(card, wanted[card])

    def _moves_to_empty_columns(self) -> Iterator[tuple[Move, int]]:
        """Each with the number of cards under the moved one: none makes it a shift."""
        if all(self.columns):
            return
        empty = [number for number, column in enumerate(self.columns, 1) if not column]
        for column, down in zip(self.columns, self.face_down, strict=True):
            for depth in range(down, len(column)):
                if column[depth] in self.variant.empty_column_takes:
                    for number in empty:
                        yield Move(column[depth], number), depth

    def _settle(
        self, columns: list[Cards], stock: Cards, move: Move | None, turned_up: list[Card]
    ) -> Step:
        """Turn up face-down ends and take finished runs away, until nothing changes."""
        face_down = list(self.face_down)
        completed: tuple[str, ...] = ()
        for index, column in enumerate(columns):
            while column:
                end = column[-1]
                if len(column) == face_down[index]:
                    face_down[index] -= 1
                    turned_up.append(end)
                if end.rank != ACE or column[face_down[index] :][-KING:] != RUNS[end.suit]:
                    break
                completed += (end.suit,)
                columns[index] = column = column[:-KING]
        if UNKNOWN in turned_up:
            raise ScorpionError(
                "unknown-cards",
                f"{move or 'this layout'} turns up a card that is given as ??",
                "write the card in place of its ??",
            )
        suits = tuple(sorted(self.completed + completed)) if completed else self.completed
        after = (tuple(columns), tuple(face_down), stock, suits, self.variant, self.stock_rule)
        return _new(Step, (_new(Position, after), move, tuple(turned_up), completed))

    def _refusal(self, move: Move) -> ScorpionError:
        from scorpion_cli.engine.refusals import explain

        return explain(self.masked(), move)


# Takes half the time of a named tuple's own constructor, and every move makes two.
_new = tuple.__new__


def pressing_moves(position: Position) -> Iterator[Move]:
    """The moves that hold the stock back: builds, and kings lifted off other cards."""
    yield from position._builds()
    for move, depth in position._moves_to_empty_columns():
        if depth and move.card and move.card.rank == KING:
            yield move


def locate(position: Position, card: Card) -> tuple[int, int] | None:
    """The index of a card's column, and how many cards lie under it."""
    for index, column in enumerate(position.columns):
        if card in column:
            return index, column.index(card)
    return None


def require_known_cards(position: Position) -> None:
    if UNKNOWN in position.stock or any(UNKNOWN in column for column in position.columns):
        raise ScorpionError(
            "unknown-cards",
            "this needs every card, and some are given as ??",
            "write them in, or ask for a hint, which needs only the face-up cards",
        )
