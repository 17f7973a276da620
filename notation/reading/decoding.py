"""From bytes to lines, as a stream."""

import codecs
from collections.abc import Callable, Iterator
from itertools import chain
from typing import BinaryIO

from webencodings import Encoding, iter_decode

from notation.errors import MAX_LINE_BYTES, Place, bad_call, bad_file, quoted, size
from notation.language import _

TOO_LONG = "\n"  # stands for a line over the limit: no line that was read can equal it

_CHUNK = 1 << 16
_LINE_ENDS = ("\r\n", "\r", "\x85", "\u2028", "\u2029")
# Bytes that do not decode become this sign, so that the error can name their line.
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
    return iter(lambda: read(_CHUNK), b"")


def decoded(chunks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """The text: as a byte-order mark says, or else in this encoding, or else in UTF-8."""
    name = codecs.lookup(check_encoding(encoding or "utf-8")).name
    if name.startswith("utf-32"):
        # webencodings would take the byte-order mark of UTF-32 for that of UTF-16.
        return _as_utf32(chunks, name)
    # Python's own `utf-16` would refuse a file that has no byte-order mark.
    name = "utf-16-le" if name == "utf-16" else name
    return iter(iter_decode(chunks, Encoding(name, codecs.lookup(name)), "scorpion")[0])


def _as_utf32(chunks: Iterator[bytes], name: str) -> Iterator[str]:
    first = next(chunks, b"")
    if first.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        name = "utf-32"
    elif name == "utf-32":
        name = "utf-32-le"
    return iter(codecs.iterdecode(chain([first], chunks), name, "scorpion"))


def read_lines(chunks: Iterator[bytes], encoding: str | None = None) -> Iterator[list[str]]:
    """Lines without their ends, in batches, each as soon as its bytes have come."""
    first = next(chunks, b"")
    if first[1:] == b"\n":  # the decoder waits for three bytes, and a bot's `d` for its answer
        first = first[:1].strip(b"\r") + b" \n"
    count = 0
    for lines in _split(decoded(chain([first], chunks), encoding)):
        if _UNDECODED in "".join(lines):
            good = next(at for at, line in enumerate(lines) if _UNDECODED in line)
            yield lines[:good]
            message = _("this line is not {encoding} text", encoding=encoding or "UTF-8")
            raise bad_file(message, name_the_encoding(), Place(count + good + 1))
        count += len(lines)
        yield lines


def name_the_encoding() -> str:
    return _("save the file as UTF-8, or name its encoding, as in --encoding cp1251")


def _split(texts: Iterator[str]) -> Iterator[list[str]]:
    partial = ""
    after_return = skipping = False
    for text in texts:
        if after_return:
            text = text.removeprefix("\n")
        after_return = text.endswith("\r")
        for line_end in _LINE_ENDS:
            text = text.replace(line_end, "\n")
        *lines, partial = (partial + text).split("\n")
        if skipping and lines:
            skipping = False
            del lines[0]
        if lines and max(map(len, lines)) > MAX_LINE_BYTES // 4:
            lines = [TOO_LONG if size(line) > MAX_LINE_BYTES else line for line in lines]
        if not skipping and size(partial) > MAX_LINE_BYTES:
            skipping = True
            lines.append(TOO_LONG)
        if skipping:
            partial = ""
        yield lines
    if partial:
        yield [partial]
