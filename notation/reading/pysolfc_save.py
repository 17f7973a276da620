"""Reading a game saved by the solitaire program PySolFC: its deal, and the moves not undone.

A save is a series of pickles. It holds the cards as they lay when it was saved, and the history of
what was done. So the history is played backwards to find the deal, and is then followed forwards by
`pysolfc_moves`.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from notation.cards import PACK, Card
from notation.deals import PYSOLFC_PACK, Seed, deal, read_seed
from notation.exceptions import ScorpionError, bad_file, cannot_follow_save
from notation.language import _
from notation.layout import Layout, has_dealt_shape
from notation.limits import MAX_MOVES, many_moves
from notation.reading.pickles import DAMAGE, bad_save, read_pickles
from notation.reading.pysolfc_moves import FIRST_COLUMN, STOCK, Stacks, Transfer, carry, our_moves
from notation.record import Origin, Record
from notation.rules import StockRule
from notation.variants import Variant

Value = TypeVar("Value")
# PySolFC gives a number to each of its games, and to each card.
_GAMES = {
    29: Variant.CLASSIC,
    672: Variant.SCORPION_II,
    185: Variant.EASY,
    976: Variant.WASP_II,
    305: Variant.THREE_BLIND_MICE,
}
_CARDS = dict(enumerate(PYSOLFC_PACK))
# PySolFC adds this to the number of a deal that has Microsoft's shuffle.
_MS_BIT = 1 << 1000


class _Save(NamedTuple):
    """The parts of a save that are needed."""

    variant: Variant
    deal_number: object
    stacks: Stacks
    """The cards as they lay when the game was saved."""
    details: dict[str, Any]
    """The player's comment is among these."""
    moves: dict[str, Any]


def read_save(data: bytes, file: str | None) -> Record:
    try:
        return _record_of(_take_save(read_pickles(data)), file)
    except (*DAMAGE, EOFError):
        raise bad_save(_("it is damaged or cut short")) from None


def _take_save(values: Iterator[Any]) -> _Save:
    """Take the values in the order in which PySolFC writes them. Each must be of its type."""
    _program = _typed(next(values), str)
    _version = _typed(next(values), str)
    _version_numbers = _typed(next(values), list)
    _is_bookmark = _typed(next(values), int)
    _game_version = _typed(next(values), int)
    variant = _GAMES.get(_typed(next(values), int))
    if variant is None:
        message = _("this PySolFC save is of a game that is not played here")
        advice = _("Scorpion, Scorpion II, Wasp, Wasp II and Three Blind Mice are read")
        raise bad_file(message, advice)
    deal_number = next(values)
    _random_generator = next(values)
    stack_count = _typed(next(values), int)
    stacks = [_take_stack(values) for _stack in range(stack_count)]
    _round = _typed(next(values), int)
    _is_finished = _typed(next(values), int)
    _stack_details = _typed(next(values), dict)
    details = _typed(next(values), dict)
    moves = _typed(next(values), dict)
    _take_end(values)
    return _Save(variant, deal_number, stacks, details, moves)


def _take_stack(values: Iterator[Any]) -> list[Card]:
    cards = []
    for _card in range(_typed(next(values), int)):
        cards.append(_CARDS[_typed(next(values), int)])
        _is_face_up = _typed(next(values), int)
    return cards


def _take_end(values: Iterator[Any]) -> None:
    """The text `EOF` ends a save. Up to three values of snapshots and statistics come before it."""
    if not any(next(values) == "EOF" for _value in range(4)):
        raise ValueError
    try:
        next(values)
    except EOFError:
        return
    except DAMAGE:
        pass
    raise bad_save(_("something else follows it in the file"))


def _typed(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _record_of(save: _Save, file: str | None) -> Record:
    transfers = _transfers(save.moves)
    for cards, source, target in reversed(transfers):
        if cards:
            carry(save.stacks, Transfer(cards, source=target, target=source))
    layout = _opening(save.stacks, save.variant)
    # PySolFC lets the stock be dealt at any time.
    has_reserve = save.variant.rules.stock_rule.is_reserve
    record = Record(
        layout,
        save.variant,
        StockRule.RESERVE if has_reserve else StockRule.ANYTIME,
        _seed_of(save, layout),
        origin=Origin(file, layout=layout, is_save=True),
    )
    try:
        for move in our_moves(save.stacks, transfers, layout):
            record.moves.append(move)
    except ScorpionError as error:
        # This is not raised, so that the moves before it can still be read with `--at`.
        fault = cannot_follow_save(len(record.moves) + 1, error.message)
        record.origin.faults = [fault.at(None, file, 1)]
    if len(record.moves) > MAX_MOVES:
        raise many_moves()
    notes = _typed(save.details.get("comment", ""), str).strip()
    if notes:
        record.header["notes"] = notes.encode(errors="replace").decode()
    return record


def _transfers(moves: dict[str, Any]) -> list[Transfer]:
    """The transfers of the history up to its index. The player has undone any later ones."""
    history = _typed(moves["history"], list)
    index = _typed(moves["index"], int)
    if not 0 <= index <= len(history):
        raise ValueError
    entries = [_typed(entry, list) for entry in history[:index]]
    # A move may come with the turning of a card.
    if sum(map(len, entries)) > 2 * MAX_MOVES:
        raise many_moves()
    transfers = [_transfer_of(_typed(step, dict)) for step in chain(*entries)]
    return [transfer for transfer in transfers if transfer is not None]


def _transfer_of(step: dict[str, Any]) -> Transfer | None:
    """Read a step of the history. One that only redraws PySolFC's window gives None."""
    if "from_stack_id" in step:
        cards = _typed(step.get("ncards", 1), int)
        if not cards:
            raise ValueError
        return Transfer(cards, _typed(step["from_stack_id"], int), _typed(step["to_stack_id"], int))
    if step.keys() == {"stack_id"}:
        stack = _typed(step["stack_id"], int)
        return Transfer(0, stack, stack)
    return None


def _opening(stacks: Stacks, variant: Variant) -> Layout:
    """The layout of stacks that should lie as they were dealt."""
    rules = variant.rules
    end = FIRST_COLUMN + rules.columns
    columns = tuple(map(tuple, stacks[FIRST_COLUMN:end]))
    if rules.stock_rule.is_reserve:
        stock = tuple(chain(*stacks[end:]))
    else:
        stock = tuple(reversed(stacks[STOCK]))
    is_pack = sorted(chain(*stacks)) == sorted(PACK) == sorted(chain(*columns, stock))
    if not (is_pack and has_dealt_shape(columns, rules)):
        raise bad_save(_("its moves do not lead back to a deal"))
    return Layout(columns, rules.face_down, stock)


def _seed_of(save: _Save, layout: Layout) -> Seed | None:
    """The save's deal number, if it is one that deals this layout here."""
    number = save.deal_number
    if not (isinstance(number, int) and 0 <= number < 2 * _MS_BIT):
        return None
    try:
        seed = read_seed(f"ms{number - _MS_BIT}" if number >= _MS_BIT else str(number))
    except ScorpionError:
        return None
    return seed if deal(seed, save.variant) == layout else None
