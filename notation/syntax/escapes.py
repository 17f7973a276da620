"""Users' text, made safe for a terminal."""

import unicodedata

# These are invisible too, but they are part of emoji and of some scripts.
_JOINERS = "\u200c\u200d"


def visible(text: str) -> str:
    """Spell out control characters, so that a terminal shows them instead of obeying them."""
    return text if text.isprintable() else "".join(map(_visible_char, text))


def _visible_char(char: str) -> str:
    if char.isprintable() or char in _JOINERS:
        return char
    if char == "\t" or unicodedata.category(char) == "Zs":
        return " "
    return char.encode("unicode_escape").decode()


def visible_lines(text: str) -> str:
    return "\n".join(map(visible, text.split("\n")))
