"""The habits of chess's PGN that are not read here, each with our spelling of it."""

import re

from notation.language import _

_MARKS = dict(zip("123456", ("!", "?", "!!", "??", "!?", "?!"), strict=True))
_TAG = re.compile(r'\[\s*(\w+)\s+"(.*?)"\s*\]')


def our_spelling(text: str) -> str | None:
    """Advice for text that starts with a comment, a mark, a tag or a result as PGN writes it."""
    text = text.strip()
    if tag := _TAG.match(text):
        line = f"{tag[1].lower()}: {tag[2][:40]}"
        return _("a tag is a key of the header here, as in '{line}'", line=line)
    if comment := re.search(r"\{([^{}]*)", text):
        line = f"# {comment[1].strip()[:40]}"
        return _("a comment runs from # to the end of its line, as in '{line}'", line=line)
    if glyph := re.search(r"\$([0-9]+)", text):
        return _("a mark is joined to its move, as in 9h-3{mark}", mark=_MARKS.get(glyph[1], "!"))
    if result := re.fullmatch(r"(1-0)|(0-1)|1/2-1/2|\*", text):
        name = "won" if result[1] else "lost" if result[2] else "playing"
        return _("the result stands in the header, as in 'result: {result}'", result=name)
    return None
