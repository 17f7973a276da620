"""Bytes to lines: encodings, line ends and over-long lines, as a stream."""

import codecs
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO

from notation.errors import bad_call, bad_file, quoted, require_type
from notation.language import _
from notation.limits import MAX_LINE_BYTES, size

# Stands for a line over the limit. No line that was read can equal it.
TOO_LONG = "\n"

_CHUNK = 1 << 16
_LINE_ENDS = ("\r\n", "\r", "\x85", "\u2028", "\u2029")
_WIDE = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}
# Where a file in the other kind of encoding starts, in files joined with `cat`.
_WIDE_START = re.compile(b"\xff\xfe[sS#-]\0|\xfe\xff\0[sS#-]")
_NARROW_START = re.compile(b"(?:\xef\xbb\xbf)?[sS]corpion:|\xff\xfes\0c|\xfe\xff\0s\0c")
_LONGEST_START = 12
# In cp1251 a high byte follows another or a digit; in cp1252 it stands beside an ASCII letter.
_RUSSIAN = re.compile(b"[0-9\xc0-\xff][\xc0-\xff]")
_WESTERN = re.compile(b"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]")


def check_encoding(name: str) -> str:
    require_type("encoding", name, str)
    try:
        "a".encode(name).decode(name, "replace")
    except (LookupError, ValueError):
        advice = _("try utf-8, utf-16, cp1251 or cp1252")
        raise bad_call(_("{name} is not an encoding", name=quoted(name)), advice) from None
    return name


def read_lines(
    chunks: Iterator[bytes], encoding: str | None, on_guess: Callable[[str], None]
) -> Iterator[list[str]]:
    """Lines without their ends, in batches, each as soon as its bytes have come.

    `on_guess` hears the name of a legacy code page when one is chosen.
    """
    texts = _decode_as(chunks, encoding) if encoding else _Guesser(on_guess).decode(chunks)
    partial = ""
    after_return = skipping = False
    for text in filter(None, texts):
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


def read_chunks(stream: BinaryIO) -> Iterator[bytes]:
    # `read` would wait for a full chunk, and a program on a pipe is waiting for its answer.
    read: Callable[[int], bytes] = getattr(stream, "read1", stream.read)
    return iter(lambda: read(_CHUNK), b"")


def _decode_as(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(chunks, check_encoding(encoding))
    except UnicodeError:
        advice = _("name another with --encoding, or leave that out")
        raise bad_file(_("this is not {encoding} text", encoding=encoding), advice) from None


class _Guesser:
    """Decodes UTF-8, UTF-16 or a legacy code page, whichever the bytes turn out to be."""

    def __init__(self, on_guess: Callable[[str], None]) -> None:
        self.on_guess = on_guess
        self.wide: str | None = None  # the UTF-16 in force
        self.at_start = True
        self.is_first = True
        self.russian_lead = 0
        self.code_page: str | None = None

    def decode(self, chunks: Iterator[bytes]) -> Iterator[str]:
        pending = b""
        for chunk in chunks:
            pending += chunk
            while taken := self.ready(pending):
                yield self.text(pending[:taken])
                pending = pending[taken:]
        yield self.text(pending)

    def ready(self, data: bytes) -> int:
        """How many bytes can be decoded now: whole lines, up to any change of encoding."""
        if self.at_start:
            if len(data) < 2:
                return 0
            self.at_start = False
            unmarked = {(False, True): "utf-16-le", (True, False): "utf-16-be"}
            self.wide = _WIDE.get(data[:2]) or unmarked.get((not data[0], not data[1]))
        if b"\xfe" not in data and not (self.wide and b"corpion:" in data):
            change = None  # each start below holds one of these, and they are quick to look for
        elif self.wide is None:
            change = _WIDE_START.search(data)
        else:
            changes = _NARROW_START.finditer(data)
            change = next((m for m in changes if m.start() % 2 == 0 and m.start()), None)
            if _NARROW_START.match(data) and _WIDE.get(data[:2]) != self.wide:
                change = _NARROW_START.match(data)
        if change and change.start() == 0:
            self.at_start = True
            return self.ready(data)
        return change.start() if change else self.whole_lines(data)

    def whole_lines(self, data: bytes) -> int:
        end = 0
        for line_end in "\n\r":
            mark = line_end.encode(self.wide or "ascii")
            at = data.rfind(mark)
            while at > 0 and at % len(mark):
                at = data.rfind(mark, 0, at + 1)
            end = max(end, at + len(mark) if at >= 0 else 0)
        if not end and len(data) > 2 * (MAX_LINE_BYTES + _LONGEST_START):
            # The line will be refused, so it is passed on in parts rather than kept.
            end = (len(data) - _LONGEST_START) // 2 * 2
            while not self.wide and data[end] & 0xC0 == 0x80 and end < len(data) - 1:
                end += 1
        return end

    def text(self, data: bytes) -> str:
        if self.is_first and not self.wide and b"\0" in data[:1024] and b"seed" not in data:
            raise bad_file(_("this is not a text file"))
        self.is_first = False
        if self.wide:
            # Damage becomes a NUL, which the reader refuses on its line.
            return data.decode(self.wide, "scorpion-nul")
        try:
            return data.decode()
        except UnicodeDecodeError:
            return self.legacy(data)

    def legacy(self, data: bytes) -> str:
        """Decode line by line, since a joined file may be part UTF-8 and part code page."""
        lines = data.splitlines(keepends=True)
        others = {line for line in lines if line.decode(errors="ignore").encode() != line}
        for line in others:
            self.russian_lead += len(_RUSSIAN.findall(line)) - len(_WESTERN.findall(line))
        code_page = "cp1251" if self.russian_lead > 0 else "cp1252"
        if code_page != self.code_page:
            self.code_page = code_page
            self.on_guess(code_page)
        return "".join(
            line.decode(code_page if line in others else "utf-8", "scorpion-nul") for line in lines
        )


codecs.register_error("scorpion-nul", lambda error: ("\0", getattr(error, "end", 0)))
