"""A line of a header: its key, what follows the key, and which free keys are refused.

The keys that the format defines are in `KEYS`. Any other is a free key, such as `player`, whose
value is kept but has no bearing on the cards or the rules.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from notation.exceptions import bad_file
from notation.language import _, quoted
from notation.syntax.characters import normalise
from notation.syntax.names import as_name, one_typo_apart
from notation.syntax.tokenizer import starts_with_move

LAYOUT_KEYS = ("columns", "rows", "stock")
"""The keys whose values are cards."""
WORD_KEYS = ("scorpion", "variant", "stock-rule", "seed", "result")
"""The keys whose values are one name or one number."""
KEYS = WORD_KEYS + LAYOUT_KEYS
DEAL_KEYS = ("seed", "columns", "rows")
"""A header needs one of these keys, to say where the cards lie."""
STOCK_KEYS = ("stock", "talon", "reserve", "запас", "резерв")
"""The keys that may stand before the stock on a pasted board."""

_COLUMN_KEY = re.compile(r"(?:column|col\.?|столбец)-?([0-9]{1,2})")
# The groups are the indent, the key in double quotes, single quotes or none, and the rest.
_KEY_LINE = re.compile(
    r"""(\s*)("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|\w(?:[^:#]*[^:#\s])?)\s*[:：]\s*(.*)""", re.DOTALL
)
# A value that starts with one of these is more than plain text to YAML.
_YAML_INDICATORS = tuple("[{\"'|>&*!")
_DIVIDER = re.compile(r"-+|\.\.\.|```(?:ya?ml|json|te?xt|csv|sco|scorpion)?|%yaml +1\.[12]")
_COMMENT_START = re.compile(r"(?:^|(?<=\s))#")


class KeyLine(NamedTuple):
    """A line such as `Stock Rule: anytime  # as in PySolFC`, cut into its parts."""

    indent: int
    key: str
    """The key as it was typed, but without quotes: `Stock Rule`."""
    name: str
    """The key in its normalised spelling: `stock-rule`."""
    anchor: str
    """What the key's comments are tied to: its name, but `columns` for the key `rows`."""
    rest: str
    """All that follows the colon and its spaces."""
    plain: str | None
    """The value without its comment, or None if only a YAML parser can read the value."""
    comment: str | None
    column: int | None
    """The number in a key such as `Column 1`."""


@lru_cache(maxsize=256)
def read_key_line(text: str) -> KeyLine | None:
    """Cut a line into its parts, or give None if it has no key."""
    match = _KEY_LINE.fullmatch(text)
    if match is None:
        return None
    indent, key, rest = match.groups()
    if key[0] in "\"'":
        from notation.syntax.yaml_loader import unquote

        key = unquote(key)
    elif _belongs_to_a_move(key):
        return None
    name = as_name(key)
    value, comment = split_comment(rest)
    plain = None if rest.startswith(_YAML_INDICATORS) else value
    # A spreadsheet saves the empty cells beside `rows:` as commas or semicolons.
    if name in ("rows", "columns") and not value.strip(",;"):
        rest = rest.lstrip(",;")
        plain = ""
    anchor = "columns" if name == "rows" else name
    label = _COLUMN_KEY.fullmatch(name)
    column = int(label[1]) if label else None
    return KeyLine(len(indent), key, name, anchor, rest, plain, comment, column)


def _belongs_to_a_move(key: str) -> bool:
    """Whether what looks like a key is a move or its number, as in `2d-7: good` or `1: 2d-7`."""
    if key.replace("-", "").isalpha():
        return False
    return key.isdigit() or starts_with_move(key)


def split_comment(text: str) -> tuple[str, str | None]:
    """Split a text into its value and its comment, if it has one.

    As in YAML, a `#` starts a comment only at the start or after white space.
    """
    hash_sign = _COMMENT_START.search(text)
    if hash_sign is None:
        return text.strip(), None
    return text[: hash_sign.start()].strip(), text[hash_sign.end() :].rstrip()


def is_divider(text: str) -> bool:
    """Whether a line is `---`, also as a word processor or YAML spells it, or a code fence."""
    bare, _comment = split_comment(text)
    return bare != "-" and _DIVIDER.fullmatch(normalise(bare).strip()) is not None


def check_free_key(name: str, present: Collection[str]) -> None:
    """Refuse a free key that is `moves`, or looks like a typo for a key that is not `present`."""
    if name == "moves":
        raise bad_file(_("the moves do not go in the header"), _("put them under a line with ---"))
    for key in near_keys(name):
        if key not in present:
            message = _("{key} is not a key of the header", key=quoted(name))
            raise bad_file(message, _("did you mean {guess}?", guess=key))


@lru_cache(maxsize=256)
def near_keys(name: str) -> list[str]:
    """Those of `KEYS` that this name could be a typo for."""
    return [key for key in KEYS if one_typo_apart(name, key)]
