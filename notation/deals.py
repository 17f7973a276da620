"""Deal numbers. Deal N is PySolFC's deal N, for ever."""

import re
from random import Random

from notation.cards import PACK, RUNS, Card
from notation.errors import ScorpionError, quoted, require_type
from notation.language import _
from notation.layout import Layout, dealt
from notation.syntax.spelling import normalise
from notation.variants import Variant

MAX_SEED = 10**20 - 1
_FIRST_LONG_SEED = 32_000
_BY_RANK = sorted(PACK, key=lambda card: card.rank)
_BY_SUIT = [card for suit in "cshd" for card in reversed(RUNS[suit])]
_SEED = re.compile(r"#? *([0-9]+(?:-[0-9]+)*)")


def read_seed(text: str) -> int:
    """A deal number, with the decoration that a title bar gives it: `#42`, `1234-5678`."""
    if match := _SEED.fullmatch(normalise(text).strip()):
        digits = match[1].replace("-", "").lstrip("0")
        if len(digits) <= len(str(MAX_SEED)):
            return int(digits or "0")
    raise _not_a_seed(text)


def _not_a_seed(text: str) -> ScorpionError:
    advice = _("a deal number is a whole number of up to 20 digits, such as 42")
    return ScorpionError("bad-file", _("{text} is not a deal number", text=quoted(text)), advice)


def check_seed(seed: int) -> None:
    require_type("seed", seed, int)
    if not 0 <= seed <= MAX_SEED:
        raise _not_a_seed(str(seed) if abs(seed) < 10**40 else "...")


def deal(seed: int, variant: str = Variant.CLASSIC) -> Layout:
    """The opening layout of a numbered deal."""
    check_seed(seed)
    return dealt(tuple(_shuffled(int(seed))[::-1]), Variant.read(variant).rules)


def _shuffled(seed: int) -> list[Card]:
    if seed < _FIRST_LONG_SEED:
        cards = _BY_RANK.copy()
        for n in range(51, 0, -1):
            seed = (seed * 214013 + 2531011) & 0x7FFFFFFF  # the top bit is never read
            j = (seed >> 16) % (n + 1)
            cards[n], cards[j] = cards[j], cards[n]
    else:
        cards = _BY_SUIT.copy()
        random = Random(seed).random
        for n in range(51, 0, -1):
            j = int(random() * (n + 1))
            cards[n], cards[j] = cards[j], cards[n]
    return cards


def source_note(seed: int, moves_made: int) -> str:
    """The free key `from` of a snapshot. Like all that a file holds, it is never translated."""
    after = f" after {moves_made:,} move{'s' * (moves_made > 1)}"
    return f"deal {seed}{after if moves_made else ''}"
