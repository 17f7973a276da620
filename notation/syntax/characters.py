"""Normalising text before it is read, so that the many ways to type a character become one.

Letters become lower case, every kind of dash or space becomes the plain one, and invisible
characters are dropped:

    >>> normalise("９H — 3")
    '9h - 3'
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

# Unicode's categories do not tell that these stand for a plainer character.
_LOOK_ALIKES = {
    "→": ">",
    "➡": ">",
    "⟶": ">",
    "−": "-",
    "⁃": "-",
    "─": "-",
    "♡": "♥",
    "❤": "♥",
    "♢": "♦",
    "♧": "♣",
    "♤": "♠",
    # Old programs for Windows end a file with Ctrl-Z.
    "\x1a": " ",
}
# A full-width character of East Asian keyboards has the code of its ASCII twin plus this.
_FULL_WIDTH_OFFSET = 0xFEE0


@lru_cache(maxsize=4096)
def plain_char(char: str) -> str:
    """One character in its plain form, or nothing if it is invisible."""
    if char in _LOOK_ALIKES:
        return _LOOK_ALIKES[char]
    if char.isspace():
        return " "
    category = unicodedata.category(char)
    is_emoji_selector = "\ufe00" <= char <= "\ufe0f"
    if category == "Cf" or is_emoji_selector:
        return ""
    if category == "Pd":
        return "-"
    if "！" <= char <= "～":
        char = chr(ord(char) - _FULL_WIDTH_OFFSET)
    # The lower case of `İ` is two characters, and a second would shift every later column.
    return char.lower()[0]


def normalise(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.lower()
    return "".join(map(plain_char, text))


def strip_invisible(text: str) -> str:
    """A line without the byte-order marks and other invisible characters at its start."""
    if text[:1].isascii():
        return text
    for index, char in enumerate(text):
        if plain_char(char):
            return text[index:]
    return ""


def offsets(text: str) -> Sequence[int]:
    """Where each character of `normalise(text)`, and its end, stands in `text`."""
    if text.isascii():
        return range(len(text) + 1)
    kept = [index for index, char in enumerate(text) if plain_char(char)]
    return [*kept, len(text)]
