"""Deal numbers, or seeds. Deal N is that of the solitaire program PySolFC, and must never change.

PySolFC has two shuffles. A number below 32,000 is shuffled as Microsoft's FreeCell does it, and any
other with Python's `random`. A number such as `ms123456` has Microsoft's shuffle at any size.
"""

import re
from collections.abc import Iterator
from math import floor
from random import Random

from notation.arguments import require_type
from notation.cards import PACK, RUNS, Card
from notation.exceptions import ScorpionError, bad_file
from notation.language import _, quoted
from notation.layout import Layout, dealt
from notation.syntax.characters import normalise
from notation.variants import Variant

Seed = int | str
"""A deal number. It is a `str` only from `ms32000` up, since below that `msN` equals deal N."""

MAX_SEED = 10**20 - 1
MAX_MS_SEED = 2**33 - 1
_MOST_DIGITS = len(str(MAX_SEED))
_FIRST_PYTHON_SEED = 32_000
_SEED = re.compile(r"#? *(?P<ms>ms)? *(?P<digits>[0-9]+(?:-[0-9]+)*)")

PYSOLFC_PACK = [card for suit in "cshd" for card in reversed(RUNS[suit])]
"""The pack in PySolFC's order: suit by suit, each from its ace up."""
_MICROSOFT_PACK = sorted(PACK, key=lambda card: card.rank)
# Both shuffles go from the last card back, and swap each with a card at or before it.
_LAST_TO_SECOND = range(len(PACK) - 1, 0, -1)


def read_seed(text: str) -> Seed:
    """A deal number, with any decoration: `#42`, `1234-5678`, or `#ms42` from PySolFC's title."""
    if text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS:
        return int(text)
    match = _SEED.fullmatch(normalise(text).strip())
    if not match:
        raise _not_a_seed(text)
    digits = match["digits"].replace("-", "").lstrip("0") or "0"
    if len(digits) > _MOST_DIGITS:
        raise _not_a_seed(text)
    number = int(digits)
    if not match["ms"]:
        return number
    if not 1 <= number <= MAX_MS_SEED:
        raise _not_a_seed(text)
    return number if number < _FIRST_PYTHON_SEED else f"ms{number}"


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
        # Python refuses to turn a number of thousands of digits into text.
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
        digits = str(read_seed(seed)).removeprefix("ms")
        return _microsoft_shuffle(int(digits))
    if seed < _FIRST_PYTHON_SEED:
        return _microsoft_shuffle(int(seed))
    return _python_shuffle(int(seed))


def _microsoft_shuffle(number: int) -> list[Card]:
    """Shuffle with the `rand` of Microsoft's C library, which PySolFC extends to larger seeds."""
    mask = 0x7FFFFFFF
    offset = 0
    if number >= 2**32:
        mask = 0xFFFFFFFF
        offset = 1
    elif number >= 2**31:
        offset = 0x8000
    cards = _MICROSOFT_PACK.copy()
    state = number
    for index in _LAST_TO_SECOND:
        state = (state * 214013 + 2531011) & mask
        other = ((state >> 16) + offset) % (index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return cards[::-1]


def _python_shuffle(number: int) -> list[Card]:
    """Shuffle with `Random.random`. `Random.shuffle` would give another order than PySolFC's."""
    cards = PYSOLFC_PACK.copy()
    random = Random(number).random
    for index in _LAST_TO_SECOND:
        other = floor(random() * (index + 1))
        cards[index], cards[other] = cards[other], cards[index]
    return cards[::-1]


def source_note(seed: Seed, moves_made: int) -> str:
    """The value of the header's key `from`, which says where a saved position came from.

    Like all that a file holds, it is never translated.
    """
    if not moves_made:
        return f"deal {seed}"
    moves = "moves" if moves_made > 1 else "move"
    return f"deal {seed} after {moves_made:,} {moves}"
