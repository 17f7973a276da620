"""Where a command's games come from: a file, standard input, a saved game or a deal number."""

import io
import os
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import BinaryIO

from notation.deals import Seed
from notation.errors import ScorpionError
from notation.language import _, ngettext
from notation.reading.decoding import read_chunks, read_lines
from notation.reading.reader import scan
from notation.record import Record
from notation.rules import StockRule
from notation.syntax.position_line import is_position_line
from notation.variants import Variant, read_rules
from scorpion_cli.console.output import notice, warn
from scorpion_cli.engine.game import numbered_deal
from scorpion_cli.engine.overriding import under_rules
from scorpion_cli.storage.errors import cannot_read
from scorpion_cli.storage.files import Stamp, stamp
from scorpion_cli.storage.streams import is_stream, open_to_read

STDIN, STDIN_NAME = "-", "<stdin>"
_LINE_NAME = "<line>"
_SAVED_GAME = re.compile("@([0-9]{1,9})")


@dataclass(slots=True)
class Source:
    path: str | None
    seed: Seed | None = None
    variant: Variant | None = None
    stock_rule: StockRule | None = None
    game: int | None = None
    encoding: str | None = None
    on_bytes: Callable[[bytes], None] | None = None  # is shown all that is read
    patiently: bool = True  # whether to wait for the writer of a named pipe as long as it takes
    seen: Stamp | None = None  # the file's stamp when it was opened
    code_page: str | None = None  # the legacy code page that reading had to guess
    overrides: set[str] = field(default_factory=set)  # the notices given so far
    said: deque[str] = field(default_factory=lambda: deque(maxlen=20))  # the latest warnings

    def __post_init__(self) -> None:
        path = self.path
        if path and (match := _SAVED_GAME.fullmatch(path)) and not os.path.lexists(path):
            self.path = saved_game(int(match[1]))
        if self.encoding and self.is_saved_game:
            self.encoding = "utf-8"

    @property
    def name(self) -> str:
        return STDIN_NAME if self.path == STDIN else _LINE_NAME if self.is_line else self.path or ""

    @property
    def is_line(self) -> bool:
        """Whether a position stands in the place of a file's name."""
        return (
            self.path is not None and is_position_line(self.path) and not os.path.lexists(self.path)
        )

    @property
    def rules(self) -> tuple[Variant, StockRule]:
        return read_rules(self.variant or Variant.CLASSIC, self.stock_rule)

    @property
    def is_saved_game(self) -> bool:
        from scorpion_cli.storage.saved import is_saved_game

        return self.path is not None and self.path != STDIN and is_saved_game(self.path)

    def is_file(self, path: str) -> bool:
        with suppress(OSError, ValueError):
            return (
                self.path is not None and os.path.samefile(self.path, path) and not is_stream(path)
            )
        return False

    def guard(self, output: str | None) -> None:
        """Refuse to write over this file if it was read by a guess, which may have been wrong."""
        if self.code_page and output and self.is_file(output):
            raise ScorpionError(
                "bad-file",
                _("the file is left as it is, since its encoding was only guessed"),
                _("if the guess is right, add --encoding {encoding}", encoding=self.code_page),
            ).at(file=self.name)

    def games(self) -> Iterator[Record | ScorpionError]:
        """Each game that was asked for, or why it cannot be read."""
        count = 0
        for count, item in enumerate(self._all_games(), 1):
            if self.game in (None, count):
                yield item if isinstance(item, ScorpionError) else self._as_asked(item)
            if self.game == count:
                return
        if self.game is not None:
            message = ngettext(
                "there is no game {number}: the source has {count} game",
                "there is no game {number}: the source has {count} games",
                count,
                number=self.game,
            )
            raise ScorpionError("bad-call", message)

    def one_game(self) -> Record:
        games = self.games()
        first = next(games)
        if isinstance(first, ScorpionError):
            raise first
        second = next(games, None)
        if isinstance(second, ScorpionError):
            raise second  # most often a stray key under the moves, and no second game at all
        if second is not None:
            advice = _("pick one with --game, where 1 is the first")
            raise ScorpionError("bad-call", _("{file} holds several games", file=self.name), advice)
        return first

    def lines(self, stream: BinaryIO, first: bytes = b"") -> Iterator[list[str]]:
        def on_guess(code_page: str) -> None:
            self.code_page = code_page
            warn(
                _(
                    "{file} is not UTF-8, and is read as {encoding}; --encoding names another",
                    file=self.name,
                    encoding=code_page,
                )
            )

        def chunks() -> Iterator[bytes]:
            for chunk in filter(None, chain([first], read_chunks(stream))):
                if self.on_bytes:
                    self.on_bytes(chunk)
                yield chunk

        return read_lines(chunks(), self.encoding, on_guess)

    def _all_games(self) -> Iterator[Record | ScorpionError]:
        if self.path is None and self.seed is not None:
            yield numbered_deal(self.seed, *self.rules)
            return
        if self.path is None or self.seed is not None:
            message = _("name one source: a file, - for standard input, or --seed N")
            raise ScorpionError("bad-call", message)
        try:
            if self.path == STDIN:
                yield from scan(self.lines(standard_input()), self.name)
                return
            if self.is_line:
                yield from scan([[self.path]], self.name)
                return
            stream, first = open_to_read(self.path, self.patiently)
            with stream:
                self.seen = stamp(stream.fileno())
                yield from scan(self.lines(stream, first), self.name)
        except OSError as error:
            raise cannot_read(self.name, error) from None

    def _as_asked(self, record: Record) -> Record | ScorpionError:
        if record.origin.how_read:
            self._say_once(notice, record.origin.how_read)
        for warning in record.origin.warnings:
            self._say_once(warn, warning)
        if self.variant is None and self.stock_rule is None:
            return record
        changes = (
            ("--variant", self.variant, record.variant),
            ("--stock-rule", self.stock_rule, record.stock_rule),
        )
        for flag, wanted, stated in changes:
            text = _(
                "{flag} {wanted} overrides {stated} in {file}",
                flag=flag,
                wanted=wanted,
                stated=stated,
                file=self.name,
            )
            if wanted not in (None, stated) and text not in self.overrides:
                self.overrides.add(text)
                notice(text)
        try:
            return under_rules(record, self.variant, self.stock_rule)
        except ScorpionError as error:
            return error

    def _say_once(self, say: Callable[[str], None], text: str) -> None:
        if text not in self.said:
            self.said.append(text)
            say(f"{self.name}: {text}")


def saved_game(number: int = 1) -> str:
    from scorpion_cli.storage.saved import numbered_game

    return numbered_game(number, warn)


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise ScorpionError("bad-call", _("standard input is closed"))
    try:
        with suppress(io.UnsupportedOperation):
            os.read(sys.stdin.fileno(), 0)  # under `nohup` it is open, but only for writing
    except OSError as error:
        raise cannot_read(STDIN_NAME, error) from None
    return sys.stdin.buffer
