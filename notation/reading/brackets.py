"""Counting the open brackets of YAML or JSON, to know on which line a value ends.

A bracket in a string or in a comment does not count, so after these two lines one is still open:

    tags: [a, "b]",  # ]
      [c],
"""

import re

# Inside a string only its closing quote matters.
_REST_OF_STRING = {'"': re.compile(r'(?:[^"\\]|\\.)*+"'), "'": re.compile(r"(?:[^']|'')*+'")}
# Outside a string, what matters is a quote, a bracket, a comma, a comment or the line's end.
_NEXT_DELIMITER = re.compile(r"""["'\[\]{},]|(?<!\S)#|$""")
_ENDS_BEFORE_A_VALUE = re.compile(r"\s*[:?]\s*|.*:\s+")
# A position in JSON has long lists of short strings, and it is quicker to skip them all at once.
_WHOLE_STRINGS = re.compile(r'(?:\s*"[^"\\]*"\s*[,:])++')


class Brackets:
    """How deep in brackets a text is, as its lines come one by one."""

    def __init__(self) -> None:
        self.depth = 0
        self.deepest = 0
        # This is the quote of a string that is not closed yet.
        self._open_quote = ""
        # Inside a bare text a quote opens no string, as in `it's`.
        self._in_bare_text = False

    def feed(self, line: str) -> None:
        # The space gives a backslash at the end of the line something to escape.
        line += " "
        at = 0
        while True:
            if self._open_quote:
                rest = _REST_OF_STRING[self._open_quote].match(line, at)
                if rest is None:
                    return
                self._open_quote = ""
                at = rest.end()
            match = _NEXT_DELIMITER.search(line, at)
            assert match, "the end of the line always matches"
            passed = line[at : match.start()]
            if passed.strip():
                self._in_bare_text = not _ENDS_BEFORE_A_VALUE.fullmatch(passed)
            delimiter = match[0]
            at = match.end()
            if delimiter in ("#", ""):
                return
            if delimiter not in _REST_OF_STRING:
                self._count(delimiter)
                strings = _WHOLE_STRINGS.match(line, at)
                at = strings.end() if strings else at
            elif not self._in_bare_text:
                self._open_quote = delimiter

    def _count(self, delimiter: str) -> None:
        """Take a bracket or a comma."""
        self._in_bare_text = False
        if delimiter in "[{":
            self.depth += 1
            self.deepest = max(self.deepest, self.depth)
        elif delimiter in "]}":
            self.depth -= 1
