"""Deal numbers. Deal N is PySolFC's deal N, and must never change."""

import re
from collections.abc import Iterator
from math import floor
from random import Random

from notation.cards import PACK, RUNS, Card
from notation.errors import ScorpionError, bad_file, quoted, require_type
from notation.language import _
from notation.layout import Layout, dealt
from notation.syntax.spelling import normalise
from notation.variants import Variant

MAX_SEED = 10**20 - 1
_MOST_DIGITS = len(str(MAX_SEED))
_FIRST_LONG_SEED = 32_000
_SWAPS = range(len(PACK) - 1, 0, -1)
_BY_RANK = sorted(PACK, key=lambda card: card.rank)
_BY_SUIT = [card for suit in "cshd" for card in reversed(RUNS[suit])]
MAX_MS_SEED = 2**33 - 1
_SEED = re.compile(r"#? *(ms)? *([0-9]+(?:-[0-9]+)*)")

Seed = int | str  # text only from `ms32000` up: below that, `msN` is deal N


def read_seed(text: str) -> Seed:
    """A deal number, with any decoration: `#42`, `1234-5678`, or `#ms42` from PySolFC's title."""
    if text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS:
        return int(text)
    if match := _SEED.fullmatch(normalise(text).strip()):
        digits = match[2].replace("-", "").lstrip("0") or "0"
        if len(digits) <= _MOST_DIGITS and not match[1]:
            return int(digits)
        if len(digits) <= len(str(MAX_MS_SEED)) and 1 <= int(digits) <= MAX_MS_SEED:
            return int(digits) if int(digits) < _FIRST_LONG_SEED else f"ms{digits}"
    raise _not_a_seed(text)


def seeds_from(first: Seed) -> Iterator[Seed]:
    """This deal number and all later ones; after an `ms` number, the later `ms` numbers."""
    if isinstance(first, str):
        return (f"ms{number}" for number in range(int(first[2:]), MAX_MS_SEED + 1))
    return iter(range(first, MAX_SEED + 1))


def _not_a_seed(text: str) -> ScorpionError:
    advice = _("a deal number is a whole number of up to 20 digits, such as 42, or PySolFC's ms42")
    return bad_file(_("{text} is not a deal number", text=quoted(text)), advice)


def check_seed(seed: Seed) -> None:
    if isinstance(seed, str) and seed.startswith("ms"):
        read_seed(seed)
        return
    require_type("seed", seed, int)
    if not 0 <= int(seed) <= MAX_SEED:
        raise _not_a_seed(str(seed) if abs(int(seed)) < 10**40 else "...")


def deal(seed: Seed, variant: str = Variant.CLASSIC) -> Layout:
    """The opening layout of a numbered deal. A bad number or variant raises `ScorpionError`.

    >>> deal(42).stock
    ('8c', 'Ah', 'Qc')
    """
    check_seed(seed)
    return dealt(tuple(shuffled(seed)), Variant.read(variant).rules)


def shuffled(seed: Seed) -> list[Card]:
    """The pack of a numbered deal, in dealing order."""
    if isinstance(seed, str):
        return _as_microsoft(int(str(read_seed(seed)).removeprefix("ms")))
    return _as_microsoft(int(seed)) if seed < _FIRST_LONG_SEED else _as_python(int(seed))


def _as_microsoft(number: int) -> list[Card]:
    cards = _BY_RANK.copy()
    mask = 0xFFFFFFFF if number >> 32 else 0x7FFFFFFF
    offset = 1 if number >> 32 else 0x8000 if number >> 31 else 0
    for n in _SWAPS:
        number = (number * 214013 + 2531011) & mask
        j = ((number >> 16) + offset) % (n + 1)
        cards[n], cards[j] = cards[j], cards[n]
    return cards[::-1]


def _as_python(number: int) -> list[Card]:
    cards = _BY_SUIT.copy()
    random = Random(number).random
    for n in _SWAPS:
        j = floor(random() * (n + 1))
        cards[n], cards[j] = cards[j], cards[n]
    return cards[::-1]


def source_note(seed: Seed, moves_made: int) -> str:
    """The free key `from` of a snapshot. Like all that a file holds, it is never translated."""
    after = f" after {moves_made:,} move{'s' * (moves_made > 1)}"
    return f"deal {seed}{after if moves_made else ''}"
