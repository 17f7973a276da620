"""A header's line: its key, what follows the key, and which free keys are refused."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from notation.errors import bad_file, quoted
from notation.language import _
from notation.syntax.spelling import as_name, normalise, one_slip_apart
from notation.syntax.tokens import starts_with_move

LAYOUT_KEYS = ("columns", "rows", "stock")
WORD_KEYS = ("scorpion", "variant", "stock-rule", "seed", "result")
KEYS = WORD_KEYS + LAYOUT_KEYS
DEAL_KEYS = ("seed", "columns", "rows")  # a header needs one of these
STOCK_KEYS = ("stock", "talon", "reserve", "запас", "резерв")  # on a pasted board

_COLUMN_KEY = re.compile(r"(?:column|col\.?|столбец)-?([0-9]{1,2})")
_KEY_LINE = re.compile(
    r"""(\s*)("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|\w(?:[^:#]*[^:#\s])?)\s*[:：]\s*(.*)""", re.DOTALL
)
_YAML_SIGNS = tuple("[{\"'|>&*!")
_DIVIDER = re.compile(r"-+|\.\.\.|```(?:ya?ml|json|te?xt|csv|sco|scorpion)?|%yaml +1\.[12]")
_COMMENT = re.compile(r"(?:^|(?<=\s))#")


class KeyLine(NamedTuple):
    indent: int
    key: str  # as typed
    name: str  # normalised
    anchor: str  # for its comments: the name, but `rows` are written back as `columns`
    rest: str  # all after the colon
    plain: str | None  # the value without its comment, unless it takes YAML to read it
    comment: str | None
    column: int | None  # of a key such as `Column 1`


@lru_cache(maxsize=256)
def read_key_line(text: str) -> KeyLine | None:
    match = _KEY_LINE.fullmatch(text)
    if match is None:
        return None
    indent, key, rest = match.groups()
    if key[0] in "\"'":
        from notation.syntax.yaml_loader import unquote

        key = unquote(key)
    elif key.isdigit() or (not key.replace("-", "").isalpha() and starts_with_move(key)):
        return None  # `1: 2d-7` and `2d-7: good` must not vanish into the header
    name, (value, comment) = as_name(key), split_comment(rest)
    plain = None if rest.startswith(_YAML_SIGNS) else value
    if name in ("rows", "columns") and not value.strip(",;"):  # a spreadsheet's empty cells
        rest, plain = rest.lstrip(",;"), ""
    anchor = "columns" if name == "rows" else name
    column = int(label[1]) if (label := _COLUMN_KEY.fullmatch(name)) else None
    return KeyLine(len(indent), key, name, anchor, rest, plain, comment, column)


def split_comment(text: str) -> tuple[str, str | None]:
    """In YAML a `#` starts a comment only at the start or after white space."""
    value, *comment = _COMMENT.split(text, maxsplit=1)
    return value.strip(), comment[0].rstrip() if comment else None


def is_divider(text: str) -> bool:
    """`---`, also as a word processor or YAML spells it, or a chat's code fence."""
    bare = split_comment(text)[0]
    return bare != "-" and _DIVIDER.fullmatch(normalise(bare).strip()) is not None


def check_free_key(name: str, present: Collection[str]) -> None:
    """Refuse a key that is more likely a mistake than a note."""
    if name == "moves":
        raise bad_file(_("the moves do not go in the header"), _("put them under a line with ---"))
    for key in near_keys(name):
        if key not in present:
            message = _("{key} is not a key of the header", key=quoted(name))
            raise bad_file(message, _("did you mean {guess}?", guess=key))


@lru_cache(maxsize=256)
def near_keys(name: str) -> list[str]:
    return [key for key in KEYS if one_slip_apart(name, key)]
