"""From bytes to lines, as a stream.

A line is given as soon as its bytes have come, since a program on a pipe may be waiting for its
answer. A line over the limit is never held whole, so that memory stays small whatever is read.
"""

import codecs
from collections.abc import Callable, Iterator
from itertools import chain
from typing import BinaryIO

from webencodings import Encoding, iter_decode

from notation.exceptions import bad_call, bad_file
from notation.language import _, quoted
from notation.limits import MAX_LINE_BYTES, SHORT_LINE_CHARS, size
from notation.places import Place

TOO_LONG = "\n"
"""This is given in the place of a line over the limit. No line that was read can equal it."""

_CHUNK_BYTES = 1 << 16
_OTHER_LINE_ENDS = ("\r\n", "\r", "\x85", "\u2028", "\u2029")
# Bytes that do not decode become this character, so that the error can name their line.
_UNDECODED = "\udfff"
codecs.register_error("scorpion", lambda error: (_UNDECODED, getattr(error, "end", 0)))


def check_encoding(name: str) -> str:
    try:
        "a".encode(name).decode(name, "scorpion")
    except (LookupError, ValueError):
        advice = _("try utf-8, utf-16, cp1251 or cp1252")
        raise bad_call(_("{name} is not an encoding", name=quoted(name)), advice) from None
    return name


def read_chunks(stream: BinaryIO) -> Iterator[bytes]:
    # `read` would wait for a full chunk, and a program on a pipe is waiting for its answer.
    read: Callable[[int], bytes] = getattr(stream, "read1", stream.read)
    return iter(lambda: read(_CHUNK_BYTES), b"")


def decoded(chunks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """Decode as a byte-order mark says, or else in this encoding, or else in UTF-8."""
    name = codecs.lookup(check_encoding(encoding or "utf-8")).name
    if name.startswith("utf-32"):
        # webencodings would take the byte-order mark of UTF-32 for that of UTF-16.
        return _as_utf32(chunks, name)
    # Python's own `utf-16` would refuse a file that has no byte-order mark.
    if name == "utf-16":
        name = "utf-16-le"
    texts, _encoding = iter_decode(chunks, Encoding(name, codecs.lookup(name)), "scorpion")
    return iter(texts)


def _as_utf32(chunks: Iterator[bytes], name: str) -> Iterator[str]:
    first = next(chunks, b"")
    if first.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        name = "utf-32"
    elif name == "utf-32":
        name = "utf-32-le"
    return iter(codecs.iterdecode(chain([first], chunks), name, "scorpion"))


def read_lines(chunks: Iterator[bytes], encoding: str | None = None) -> Iterator[list[str]]:
    """Give the lines without their ends, in batches. An undecodable line raises `ScorpionError`."""
    first = next(chunks, b"")
    # The decoder waits for three bytes, to look for a byte-order mark. A program that has sent only
    # `d` (deal) and a line feed would wait for ever, so such a line is padded with a space.
    if first[1:] == b"\n":
        first = first[:1].strip(b"\r") + b" \n"
    lines_given = 0
    for lines in _cut_into_lines(decoded(chain([first], chunks), encoding)):
        if _UNDECODED in "".join(lines):
            bad = next(index for index, line in enumerate(lines) if _UNDECODED in line)
            yield lines[:bad]
            message = _("this line is not {encoding} text", encoding=encoding or "UTF-8")
            raise bad_file(message, advice_on_encoding(), Place(lines_given + bad + 1))
        lines_given += len(lines)
        yield lines


def advice_on_encoding() -> str:
    return _("save the file as UTF-8, or name its encoding, as in --encoding cp1251")


def _with_plain_line_ends(texts: Iterator[str]) -> Iterator[str]:
    """Turn every line end into a line feed, even a CR LF that falls between two texts."""
    after_return = False
    for text in texts:
        if after_return:
            text = text.removeprefix("\n")
        after_return = text.endswith("\r")
        for line_end in _OTHER_LINE_ENDS:
            text = text.replace(line_end, "\n")
        yield text


def _cut_into_lines(texts: Iterator[str]) -> Iterator[list[str]]:
    """For each text, give the lines that it completes."""
    unfinished = ""
    # Once an unfinished line has been given as too long, the rest of it is dropped.
    is_dropping = False
    for text in _with_plain_line_ends(texts):
        *lines, unfinished = (unfinished + text).split("\n")
        if is_dropping and lines:
            is_dropping = False
            del lines[0]
        if lines and max(map(len, lines)) > SHORT_LINE_CHARS:
            lines = [TOO_LONG if size(line) > MAX_LINE_BYTES else line for line in lines]
        if not is_dropping and size(unfinished) > MAX_LINE_BYTES:
            is_dropping = True
            lines.append(TOO_LONG)
        if is_dropping:
            unfinished = ""
        yield lines
    if unfinished:
        yield [unfinished]
