"""A source of games: a file, standard input, a position written on one line, or a deal number."""

import io
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO, NamedTuple

from notation import Layout, Record, ScorpionError, StockRule, Variant
from notation.cards import UNKNOWN
from notation.deals import Seed
from notation.exceptions import bad_call
from notation.language import _
from notation.layout import check_layout, dealing_order, dealt, is_opening
from notation.reading.decoding import read_chunks
from notation.reading.reader import scan_bytes
from notation.syntax.position_line import is_position_line
from notation.variants import read_rules, rules_of
from scorpion_cli.engine.game import numbered_deal
from scorpion_cli.engine.playback import up_to_its_loss
from scorpion_cli.engine.refusals import ask_the_coach
from scorpion_cli.engine.stripping import without_stale_review
from scorpion_cli.storage.failures import cannot_read, say_nothing
from scorpion_cli.storage.stamps import Stamp, identity, stamp
from scorpion_cli.storage.streams import is_stream, open_stream

STDIN = "-"
STDIN_NAME = "<stdin>"
_LINE_NAME = "<line>"
# A notice is not repeated while it is among this many of the latest.
_NOTICES_REMEMBERED = 20


class Reading(NamedTuple):
    """A command's options for reading games, and the callbacks for notices and warnings."""

    variant: Variant | None = None
    """This and the stock rule come from the command line, and override those of a file."""
    stock_rule: StockRule | None = None
    encoding: str | None = None
    notice: Callable[[str], None] = say_nothing
    warn: Callable[[str], None] = say_nothing
    patiently: bool = True
    """Whether to wait for the writer of a named pipe as long as it takes."""
    drops_stale_reviews: bool = True
    """Whether a review is left out, with a notice, once its game has been changed."""

    @property
    def rules(self) -> tuple[Variant, StockRule]:
        """The rules of a deal that comes from no file."""
        return read_rules(self.variant or Variant.CLASSIC, self.stock_rule)

    def quietly(self) -> "Reading":
        return self._replace(notice=say_nothing, warn=say_nothing)


class Source:
    """One place that games are read from. With no path, it is the deal with the number `seed`."""

    def __init__(self, path: str | None, reading: Reading, seed: Seed | None = None) -> None:
        self.path = path
        self.reading = reading
        self.seed = seed
        self.is_line = bool(path and is_position_line(path) and not os.path.lexists(path))
        """Whether the path is no file's name, but a whole position written on one line."""
        self.name = path
        """What a message calls the source."""
        if path == STDIN:
            self.name = STDIN_NAME
        elif self.is_line:
            self.name = _LINE_NAME
        self.seen: Stamp | None = None
        """The file's inode, size and time of change when it was opened, to detect a change."""
        self.is_overridden = False
        """Whether a game was read under other rules than its own."""
        self._said: deque[str] = deque(maxlen=_NOTICES_REMEMBERED)

    @property
    def is_saved_game(self) -> bool:
        from scorpion_cli.storage.saved import is_saved_game

        return self.path is not None and self.path != STDIN and is_saved_game(self.path)

    @property
    def identity(self) -> tuple[int, int] | None:
        """The device and inode of its file, also where standard input is redirected from one."""
        if self.path is None:
            return None
        return identity(0 if self.path == STDIN else self.path)

    def is_file(self, path: str) -> bool:
        return self.identity is not None and self.identity == identity(path)

    def chunks(self) -> Iterator[bytes]:
        path = self.path or ""
        try:
            if path == STDIN:
                yield from read_chunks(standard_input())
            elif self.is_line:
                yield path.encode()
            else:
                yield from self._chunks_of_file(path)
        except OSError as error:
            raise cannot_read(self.name or "", error) from None

    def _chunks_of_file(self, path: str) -> Iterator[bytes]:
        file: str | int = path
        # A plain `open` of a named pipe waits for a writer for ever.
        if is_stream(path) and not self.reading.patiently:
            file = open_stream(path, os.O_RDONLY, patiently=False)
        with open(file, "rb") as stream:
            self.seen = stamp(stream.fileno())
            yield from read_chunks(stream)

    @property
    def encoding(self) -> str | None:
        """What `--encoding` says, or None for a position line or a saved game, which are UTF-8."""
        if not self.reading.encoding or self.is_line or self.is_saved_game:
            return None
        return self.reading.encoding

    def games(self, chunks: Iterator[bytes] | None = None) -> Iterator[Record | ScorpionError]:
        """Give each game as its file has it, or why it cannot be read.

        A caller that has read the file's bytes already hands them in as `chunks`.
        """
        if self.path is None:
            return iter([numbered_deal(self.seed or 0, *self.reading.rules)])
        return scan_bytes(chunks or self.chunks(), self.name, self.encoding)

    def as_asked(self, record: Record) -> Record | ScorpionError:
        """Give the game under the command line's rules, and tell what the reader noticed."""
        notice = self.reading.notice
        if record.origin.how_read:
            self._say_once(notice, f"{self.name}: {record.origin.how_read}")
        for warning in record.origin.warnings:
            self._say_once(self.reading.warn, f"{self.name}: {warning}")
        # A game saved by PySolFC may go on shifting whole columns after it is lost.
        cut = up_to_its_loss(record)
        if cut is not record:
            record = cut
            notice(
                _("{file}: the shifts made after the game was lost are left out", file=self.name)
            )
        try:
            record = self._under_asked_rules(record)
        except ScorpionError as error:
            return error
        if not (record.header and self.reading.drops_stale_reviews):
            return record
        cleaned = without_stale_review(record)
        if cleaned is not record:
            notice(stale_review_notice(self.name or "", record.origin.game))
        return cleaned

    def _under_asked_rules(self, record: Record) -> Record:
        variant = self.reading.variant
        stock_rule = self.reading.stock_rule
        if variant is None and stock_rule is None:
            return record
        flags = (
            ("--variant", variant, record.variant),
            ("--stock-rule", stock_rule, record.stock_rule),
        )
        for flag, wanted, stated in flags:
            if wanted not in (None, stated):
                self.is_overridden = True
                message = _(
                    "{flag} {wanted} overrides {stated} in {file}",
                    flag=flag,
                    wanted=wanted,
                    stated=stated,
                    file=self.name,
                )
                self._say_once(self.reading.notice, message)
        return under_rules(record, variant, stock_rule)

    def _say_once(self, say: Callable[[str], None], text: str) -> None:
        if text not in self._said:
            self._said.append(text)
            say(text)


def stale_review_notice(file: str, number: int) -> str:
    name = f"{file}:{number}" if number > 1 else file
    return _(
        "{file} has changed since it was reviewed, so that review is left out; review it again",
        file=name,
    )


def keep_stdin_for_moves(*paths: str | None) -> None:
    """Refuse `-` as a file, in a command that reads its moves from standard input."""
    if STDIN in paths:
        message = _("the moves come from standard input, so - cannot be a file here")
        raise bad_call(message, _("name a file, or use --seed"))


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise bad_call(_("standard input is closed"))
    try:
        with suppress(io.UnsupportedOperation):
            # Under `nohup` standard input is open, but only for writing, so that this read fails.
            os.read(sys.stdin.fileno(), 0)
    except OSError as error:
        raise cannot_read(STDIN_NAME, error) from None
    return sys.stdin.buffer


def under_rules(record: Record, variant: Variant | None, stock_rule: StockRule | None) -> Record:
    """Give the record under other rules.

    If the record starts at a fresh deal, its cards are dealt again as the new variant deals them.
    If it states no stock rule, it gets that of the new variant.
    """
    origin = record.origin
    if "stock-rule" in origin.keys or variant is None:
        stock_rule = stock_rule or record.stock_rule
    new_variant, new_stock_rule = read_rules(variant or record.variant, stock_rule)
    if new_variant == record.variant and new_stock_rule == record.stock_rule:
        return record
    layout = record.layout
    rules = rules_of(new_variant, new_stock_rule)
    try:
        if new_variant is not record.variant and is_opening(layout, record.rules):
            layout = dealt(dealing_order(layout), rules)
            _refuse_unknown_face_up_cards(layout, variant)
        check_layout(layout, rules)
    except ScorpionError as error:
        raise error.at(origin.place_of_key("columns", "rows"), origin.file, origin.game) from None
    # The stated result was reached under the old rules.
    return replace(
        record, layout=layout, variant=new_variant, stock_rule=new_stock_rule, result=None
    )


def _refuse_unknown_face_up_cards(layout: Layout, variant: Variant | None) -> None:
    for index, face_down in enumerate(layout.face_down):
        if UNKNOWN in layout.columns[index][face_down:]:
            message = _(
                "{variant} deals a card of column {column} face up that is given as ??",
                variant=variant,
                column=index + 1,
            )
            raise ScorpionError("unknown-cards", message, ask_the_coach())
