"""The headings and the cells of a list of games, which the table and a site's index share.

A cell has a value, as a record would hold it, and words, which a person reads. For a reviewed game
the value may be `0.49` or `bad-luck`, and the words are then `49%` or `bad luck`.

Each column is a key. An own key, such as `score`, is worked out from the game. A free key, such as
`player`, is a line of the game's header. An alias is another name that may be typed for a key.
"""

import re

from notation import Result, Variant
from notation.free_keys import RESIGNED, by_name, is_resigned
from notation.syntax.escapes import visible
from scorpion_cli.advice.wording import percent
from scorpion_cli.collection.keys import ALIASES, KEYS, OWN_KEYS, STATUS, Kind, Row, key_meant_by

_SHARE = re.compile(r"1|0(\.[0-9]+)?")
_LISTED_KEYS = [name for name, key in KEYS.items() if name in OWN_KEYS or key.is_listed]


def heading(spelling: str) -> str:
    """Give a key's translated heading, or the key as it is spelled if it has none."""
    key = KEYS.get(spelling.replace("_", "-"))
    return visible(key.heading() if key and key.heading else spelling)


def cell_value(row: Row, name: str) -> str:
    """Give a game's value on one line. A name is looked up in the same order as for `--where`."""
    if name == STATUS and is_resigned(Result(row[STATUS]), row["header"]):
        return RESIGNED
    if name in OWN_KEYS:
        value = row[OWN_KEYS[name]]
        return "" if value is None else visible(str(value))
    text = by_name(row["header"]).get(name)
    if text is not None:
        return visible(" ".join(text.split()))
    return cell_value(row, ALIASES[name]) if name in ALIASES else ""


def cell_words(row: Row, name: str) -> str:
    value = cell_value(row, name)
    if not value or _hides_an_own_key(row, name):
        return value
    key = key_meant_by(name)
    if key.kind is Kind.SHARE and _SHARE.fullmatch(value):
        return percent(float(value))
    return key.show(value) if key.show else value


def _hides_an_own_key(row: Row, name: str) -> bool:
    """Whether the name is an alias of an own key, but this game has a free key of that name.

    `вариант` is the Russian alias of `variant`. A header line `вариант: 2` names no variant, and
    must not be shown as one.
    """
    return ALIASES.get(name) in OWN_KEYS and name in by_name(row["header"])


def keys_worth_showing(rows: list[Row]) -> list[str]:
    """Give the keys that are listed by default, less those that say nothing about these games."""
    names = [name for name in _LISTED_KEYS if any(cell_value(row, name) for row in rows)]
    if all(row["game"] == 1 for row in rows):
        names.remove("game")
    if all(row["stock_rule"] == Variant.read(row["variant"]).rules.stock_rule for row in rows):
        names.remove("stock-rule")
    return names
