"""Advice for text that is not a move: what was likely meant, or how Scorpion spells it."""

import re

from notation.cards import CARD_PATTERN, SPELLINGS
from notation.language import _, listed
from notation.syntax.names import nearest
from notation.syntax.token_types import CommandWords

# PGN, the notation of chess, writes a mark as `$1` and a key of the header as `[Event "Cup"]`.
_PGN_MARKS = {"1": "!", "2": "?", "3": "!!", "4": "??", "5": "!?", "6": "?!"}
_PGN_RESULTS = {"1-0": "won", "0-1": "lost", "1/2-1/2": "playing", "*": "playing"}
_PGN_TAG = re.compile(r'\[\s*(\w+)\s+"(.*?)"\s*\]')
_CYRILLIC_LOOK_ALIKES = str.maketrans("асе", "ace")
# This matches a move with nothing between its parts: `9h`, `9h10h`, `9h3`, `9hx3` or `25`.
_RUN_TOGETHER = (
    rf"({CARD_PATTERN})(?:({CARD_PATTERN})|[^\W\dcdhs]?(10|[1-9]))?" r"|([1-9])(10|[1-9])"
)


def likely_meant(plain: str, commands: CommandWords) -> str | None:
    """The move or command that this normalised text is likely a typo for, if there is one.

    `C3` is not taken for the 3 of clubs, since it names a column in other programs.
    """
    text = plain[:40].translate(_CYRILLIC_LOOK_ALIKES)
    text = re.sub(r"[^\w♣♦♥♠]+|_", "", text)
    text = text.replace("1o", "10")
    # `1h` is the ace of hearts, and `h9` the nine.
    text = re.sub(r"^1(?=[cdhs])", "a", text)
    text = re.sub(r"^(?!c[0-9])([cdhs])(10|[2-9ajqk])", r"\2\1", text)
    match = re.fullmatch(_RUN_TOGETHER, text)
    if match:
        return listed((SPELLINGS.get(part, part) for part in match.groups() if part), "-")
    return nearest(plain, ["deal", "сдать", *commands], cutoff=0.7)


def instead_of_pgn(text: str) -> str | None:
    """Advice for text that starts with a comment, a mark, a tag or a result as PGN writes it."""
    text = text.strip()
    tag = _PGN_TAG.match(text)
    if tag:
        line = f"{tag[1].lower()}: {tag[2][:40]}"
        return _("a tag is a key of the header here, as in '{line}'", line=line)
    comment = re.search(r"\{([^{}]*)", text)
    if comment:
        line = f"# {comment[1].strip()[:40]}"
        return _("a comment runs from # to the end of its line, as in '{line}'", line=line)
    numbered_mark = re.search(r"\$([0-9]+)", text)
    if numbered_mark:
        mark = _PGN_MARKS.get(numbered_mark[1], "!")
        return _("a mark is joined to its move, as in 9h-3{mark}", mark=mark)
    if text in _PGN_RESULTS:
        result = _PGN_RESULTS[text]
        return _("the result stands in the header, as in 'result: {result}'", result=result)
    return None
