"""A save of PySolFC as a Record: the deal, and the moves that stand."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from notation.cards import KING, PACK, RUNS, Card
from notation.deals import Seed, deal, read_seed
from notation.errors import MAX_MOVES, ScorpionError, bad_file, many_moves
from notation.language import _
from notation.layout import Layout, is_square
from notation.moves import DEAL, Move
from notation.reading.pickles import DAMAGE, bad_save, read_pickles
from notation.record import Origin, Record, cannot_follow
from notation.variants import StockRule, Variant

Value = TypeVar("Value")
Stacks = list[list[Card]]  # the stock, four for finished runs, the columns, and any reserve
_GAMES = {
    29: Variant.CLASSIC,
    672: Variant.SCORPION_II,
    185: Variant.EASY,
    976: Variant.WASP_II,
    305: Variant.THREE_BLIND_MICE,
}
_CARDS = dict(enumerate(card for suit in "cshd" for card in reversed(RUNS[suit])))
_STOCK, _FIRST_COLUMN = 0, 5
_MS_BIT = 1 << 1000


class _Transfer(NamedTuple):
    """Cards go from the end of one stack to that of another. With none, the end card is turned."""

    cards: int
    source: int
    target: int


def read_save(data: bytes, file: str | None) -> Record:
    try:
        return _read(read_pickles(data), Origin(file, is_save=True))
    except (*DAMAGE, EOFError):
        raise bad_save(_("it is damaged or cut short")) from None


def _read(values: Iterator[Any], origin: Origin) -> Record:
    def take(*kinds: type) -> list[Any]:
        return [_typed(next(values), kind) for kind in kinds]

    # The program, its version twice, a bookmark flag, the game's version, and the game.
    game = take(str, str, list, int, int, int)[-1]
    if (variant := _GAMES.get(game)) is None:
        message = _("this PySolFC save is of a game that is not played here")
        advice = _("Scorpion, Scorpion II, Wasp, Wasp II and Three Blind Mice are read")
        raise bad_file(message, advice)
    number, _generator, count = take(object, object, int)
    stacks = [[_CARDS[take(int, int)[0]] for _card in range(*take(int))] for _n in range(count)]
    _round, _is_finished, _info, about, moves = take(int, int, dict, dict, dict)
    if "EOF" not in (next(values) for _value in range(4)):  # after snapshots and statistics
        raise ValueError
    with suppress(EOFError):
        with suppress(*DAMAGE):
            next(values)
        raise bad_save(_("something else follows it in the file"))
    transfers = list(_transfers(moves))
    for cards, source, target in reversed([each for each in transfers if each.cards]):
        _carry(stacks, _Transfer(cards, target, source))
    layout = origin.layout = _opening(stacks, variant)
    is_reserve = variant.rules.stock_rule.is_reserve
    record = Record(layout, variant, StockRule.RESERVE if is_reserve else StockRule.ANYTIME)
    record.seed, record.origin = _deal_number(number, layout, variant), origin
    try:
        for move in _moves(stacks, transfers, layout):
            record.moves.append(move)
    except ScorpionError as error:  # the moves before it can still be had with `--at`
        fault = cannot_follow(len(record.moves) + 1, error.message)
        origin.faults = [fault.at(None, origin.file, 1)]
    if len(record.moves) > MAX_MOVES:
        raise many_moves()
    if notes := _typed(about.get("comment", ""), str).strip():
        record.header["notes"] = notes.encode(errors="replace").decode()
    return record


def _typed(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _transfers(moves: dict[str, Any]) -> Iterator[_Transfer]:
    """Those of the line that stands. The other steps only redraw the window."""
    history, index = _typed(moves["history"], list), _typed(moves["index"], int)
    if not 0 <= index <= len(history):
        raise ValueError
    entries = [_typed(entry, list) for entry in history[:index]]
    if sum(map(len, entries)) > 2 * MAX_MOVES:  # a move may come with the turning of a card
        raise many_moves()
    for step in chain(*entries):
        if "from_stack_id" in _typed(step, dict):
            fields = step.get("ncards", 1), step["from_stack_id"], step["to_stack_id"]
            if not fields[0]:
                raise ValueError
            yield _Transfer(*(_typed(field, int) for field in fields))
        elif step.keys() == {"stack_id"}:
            yield _Transfer(0, stack := _typed(step["stack_id"], int), stack)


def _carry(stacks: Stacks, transfer: _Transfer) -> list[Card]:
    count, source, target = transfer
    if min(transfer) < 0 or source == target or not 0 < count <= len(stacks[source]):
        raise ValueError
    cards = stacks[source][-count:]
    del stacks[source][-count:]
    stacks[target] += cards
    return cards


def _opening(stacks: Stacks, variant: Variant) -> Layout:
    rules = variant.rules
    end = _FIRST_COLUMN + rules.columns
    columns = tuple(map(tuple, stacks[_FIRST_COLUMN:end]))
    stock = tuple(chain(*stacks[end:]) if rules.stock_rule.is_reserve else stacks[_STOCK][::-1])
    is_pack = sorted(chain(*stacks)) == sorted(PACK) == sorted(chain(*columns, stock))
    if not (is_pack and is_square(columns, rules)):
        raise bad_save(_("its moves do not lead back to a deal"))
    return Layout(columns, rules.face_down, stock)


def _deal_number(number: object, layout: Layout, variant: Variant) -> Seed | None:
    if isinstance(number, int) and 0 <= number < 2 * _MS_BIT:
        with suppress(ScorpionError):
            seed = read_seed(f"ms{number - _MS_BIT}" if number >= _MS_BIT else str(number))
            return seed if deal(seed, variant) == layout else None
    return None


def _moves(stacks: Stacks, transfers: list[_Transfer], start: Layout) -> Iterator[Move]:
    """Our moves, up to one that raises because our rules would give another table.

    There a finished run may lie on the table and be moved; here it has left. There a player may
    leave a card unturned; here it turns by itself.
    """
    columns = stacks[_FIRST_COLUMN:][: len(start.columns)]
    piles = zip(start.columns, start.face_down, strict=True)
    face_down = {card for column, down in piles for card in column[:down]}
    unturned, finished = face_down.copy(), set[str]()
    for transfer in transfers:
        if not transfer.cards:
            unturned.difference_update(stacks[transfer.source][-1:])
            continue
        dealt = len(start.stock) - len(stacks[_STOCK])
        is_dealing = bool(stacks[_STOCK] and dealt)
        lands_on_a_back = not unturned.isdisjoint(stacks[transfer.target][-1:])
        cards = [card for card in _carry(stacks, transfer) if card.suit not in finished]
        column = transfer.target - _FIRST_COLUMN + 1
        if is_dealing or transfer.source == _STOCK:
            if transfer != (1, _STOCK, _FIRST_COLUMN + dealt):
                raise bad_file(_("the stock is dealt in another way"))
            if lands_on_a_back:
                cause = _(
                    "the stock falls on a card of column {column} that was not turned up",
                    column=column,
                )
                raise bad_file(cause)
            if stacks[_STOCK]:
                continue
            yield DEAL
        elif cards and not 0 < column <= len(columns):
            raise bad_file(_("{card} goes to no column", card=cards[0]))
        elif cards:
            yield Move(cards[0], column)
        for each in columns:
            _settle(each, face_down, finished)
    for run in (RUNS[suit] for suit in sorted(finished)):
        if not any("".join(run) in "".join(stack) for stack in stacks):
            raise bad_file(_("the finished run of the {card} is taken apart", card=run[0]))


def _settle(column: list[Card], face_down: set[Card], finished: set[str]) -> None:
    while cards := [card for card in column if card.suit not in finished]:
        face_down.discard(end := cards[-1])
        if tuple(cards[-KING:]) != RUNS[end.suit] or cards[-KING] in face_down:
            return
        finished.add(end.suit)
