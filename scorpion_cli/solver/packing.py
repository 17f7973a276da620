"""From the engine's positions, and from deal numbers, to the search's packed tables."""

from collections.abc import Iterable
from math import inf
from time import monotonic

from notation.cards import PACK, SUITS, Card
from notation.deals import Seed, shuffled
from notation.rules import Rules, StockRule
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.packed import search
from scorpion_cli.solver.packed.table import BYTE, DOWN, ELSEWHERE, LANDING, LOOSE, RESERVE, Table

CODES: dict[Card, int] = {card: 16 * SUITS.index(card.suit) + card.rank for card in PACK}
CARDS = {code: card for card, code in CODES.items()}
IS_COMPILED = not search.__file__.endswith(".py")
TURN_DOWN = bytes((code + DOWN) % 256 for code in range(256))


def codes(cards: Iterable[Card]) -> bytes:
    return bytes(map(CODES.__getitem__, cards))


def pack(position: Position) -> tuple[Table, bytes]:
    """The table, and the stock that is still to be dealt. Every card must be known."""
    columns = map(codes, position.columns)
    return _table(columns, position.face_down, codes(position.stock), position.stock_rule)


def pack_deal(seed: Seed, rules: Rules) -> tuple[Table, bytes]:
    """As `pack` of the deal's position, without the cost of making that."""
    cards = codes(shuffled(seed))
    width, end = rules.columns, len(cards) - rules.stock_size
    columns = [cards[index:end:width] for index in range(width)]
    return _table(columns, rules.face_down, cards[end:], rules.stock_rule)


def new_search(
    rules: Rules, max_nodes: int, timeout: float | None = None, prune: bool = True
) -> search.Search:
    deadline = inf if timeout is None else monotonic() + timeout

    def must_stop() -> bool:
        return monotonic() >= deadline

    waits, budget = rules.stock_rule.waits, int(min(max_nodes, 10**18))
    return search.Search(rules.kings_only, rules.runs_stay, waits, budget, must_stop, prune)


def _table(
    columns: Iterable[bytes], face_down: tuple[int, ...], stock: bytes, stock_rule: StockRule
) -> tuple[Table, bytes]:
    table = []
    dealt_on = 0 if stock_rule.is_reserve else len(stock)
    for index, cards in enumerate(columns):
        tag = LANDING + index if index < dealt_on else ELSEWHERE
        if down := face_down[index]:
            cards = cards[:down].translate(TURN_DOWN) + cards[down:]
        table.append(BYTE[tag if dealt_on and cards else LOOSE] + cards)
    return (table, stock) if dealt_on else (table + [bytes([RESERVE, c]) for c in stock], b"")
