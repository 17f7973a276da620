"""Where a command's games come from: a file, standard input or a deal number."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import BinaryIO

from notation.errors import ScorpionError, counted
from notation.reading.decoding import read_chunks, read_lines
from notation.reading.reader import scan
from notation.record import Record
from notation.variants import StockRule, Variant
from scorpion_cli.engine.game import numbered_deal, under_rules
from scorpion_cli.fronts.output import notice, warn
from scorpion_cli.storage.files import file_error

STDIN, STDIN_NAME = "-", "<stdin>"
_EXTENSIONS = (".sco", ".yaml", ".yml")


@dataclass(slots=True)
class Source:
    path: str | None
    seed: int | None = None
    variant: Variant | None = None
    stock_rule: StockRule | None = None
    game: int | None = None
    encoding: str | None = None
    on_bytes: Callable[[bytes], None] | None = None  # is shown all that is read
    code_page: str | None = None  # the legacy code page that reading had to guess
    overrides: set[str] = field(default_factory=set)  # the notices given so far

    @property
    def name(self) -> str:
        return STDIN_NAME if self.path == STDIN else self.path or ""

    @property
    def rules(self) -> tuple[Variant, StockRule]:
        return self.variant or Variant.CLASSIC, self.stock_rule or StockRule.WHEN_STUCK

    def games(self) -> Iterator[Record | ScorpionError]:
        """Each game that was asked for, or why it cannot be read."""
        count = 0
        for count, item in enumerate(self._all_games(), 1):
            if self.game in (None, count):
                yield item if isinstance(item, ScorpionError) else self._overridden(item)
            if self.game == count:
                return
        if self.game is not None:
            message = f"there is no game {self.game}: the source has {counted(count, 'game')}"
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
            advice = "pick one with --game, where 1 is the first"
            raise ScorpionError("bad-call", f"{self.name} holds several games", advice)
        return first

    def lines(self, stream: BinaryIO) -> Iterator[list[str]]:
        def on_guess(code_page: str) -> None:
            self.code_page = code_page
            warn(f"{self.name} is not UTF-8, and is read as {code_page}; --encoding names another")

        def chunks() -> Iterator[bytes]:
            for chunk in read_chunks(stream):
                if self.on_bytes:
                    self.on_bytes(chunk)
                yield chunk

        return read_lines(chunks(), self.encoding, on_guess)

    def _all_games(self) -> Iterator[Record | ScorpionError]:
        if self.path is None and self.seed is not None:
            yield numbered_deal(self.seed, *self.rules)
            return
        if self.path is None or self.seed is not None:
            message = "name one source: a file, - for standard input, or --seed N"
            raise ScorpionError("bad-call", message)
        try:
            stdin = self.path == STDIN
            with nullcontext(standard_input()) if stdin else open(self.path, "rb") as stream:
                yield from scan(self.lines(stream), self.name)
        except OSError as error:
            raise file_error("read", self.name, error) from None

    def _overridden(self, record: Record) -> Record | ScorpionError:
        if self.variant is None and self.stock_rule is None:
            return record
        changes = (
            ("--variant", self.variant, record.variant),
            ("--stock-rule", self.stock_rule, record.stock_rule),
        )
        for flag, wanted, stated in changes:
            text = f"{flag} {wanted} overrides {stated} in {self.name}"
            if wanted not in (None, stated) and text not in self.overrides:
                self.overrides.add(text)
                notice(text)
        try:
            return under_rules(record, self.variant, self.stock_rule)
        except ScorpionError as error:
            return error


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise ScorpionError("bad-call", "standard input is closed")
    return sys.stdin.buffer


def game_files(paths: Iterable[str]) -> Iterator[str | ScorpionError]:
    """The files named, and the game files in the folders named, in a stable order."""
    for path in paths:
        if path == STDIN or not os.path.isdir(path):
            yield path
            continue
        is_empty = True
        for found in _files_under(path):
            is_empty = False
            yield found
        if is_empty:
            yield ScorpionError("bad-call", f"{path} holds no .sco, .yaml or .yml file")


def _files_under(folder: str) -> Iterator[str | ScorpionError]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        yield file_error("read", folder, error)
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _files_under(entry.path)
        elif entry.name.lower().endswith(_EXTENSIONS):
            yield entry.path
