"""How deep in YAML's or JSON's brackets a text is, as its lines come one by one."""

import re

# Inside a string only its end matters; outside, a quote, a bracket, a comma or a comment.
_NEXT = {
    '"': re.compile(r'(?:[^"\\]|\\.)*+"').match,
    "'": re.compile(r"(?:[^']|'')*+'").match,
    "": re.compile(r"""["'\[\]{},]|(?<!\S)#|$""").search,
}
_WHOLE_STRINGS = re.compile(r'(?:\s*"[^"\\]*"\s*[,:])++')
_BEFORE_VALUE = re.compile(r"\s*[:?]\s*|.*:\s+")


class Brackets:
    def __init__(self) -> None:
        self.depth = self.deepest = 0
        self.quote = ""  # of a string that is not closed yet
        self.in_plain_text = False  # where a quote opens no string, as in `it's`

    def feed(self, text: str) -> list[int]:
        """Take one more line, and say where in it an entry of the outermost brackets may start."""
        starts = [0] if self.depth == 1 and not self.quote else []
        text, at = text + " ", 0
        while match := _NEXT[self.quote](text, at):
            sign, skipped, at = match[0], text[at : match.start()], match.end()
            if skipped.strip():
                self.in_plain_text = not _BEFORE_VALUE.fullmatch(skipped)
            if self.quote:
                self.quote = ""
            elif sign in ("#", ""):
                break
            elif sign in _NEXT:
                self.quote = "" if self.in_plain_text else sign
            else:
                self.in_plain_text = False
                self.depth += (sign in "[{") - (sign in "]}")
                self.deepest = max(self.deepest, self.depth)
                if self.depth == 1 and sign in "{,":
                    starts.append(at)
                elif strings := _WHOLE_STRINGS.match(text, at):  # a state has lists of these
                    at = strings.end()
        return starts
