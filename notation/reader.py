"""The one reader: a stream of lines, cut into games."""

import io
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import lru_cache
from typing import BinaryIO

from notation.decoding import TOO_LONG, read_lines
from notation.draft import Draft
from notation.errors import Place, ScorpionError
from notation.fields import is_divider, read_key_line, split_comment
from notation.limits import LONG_GAME, LONG_LINE, MAX_GAME_BYTES, MAX_MOVES, size, too_large
from notation.moves import Move
from notation.objects import Braces
from notation.record import TOP, Record, whole_line
from notation.spelling import normalise
from notation.tokens import Line, Token, read_line

_BOM = "\ufeff"
_VERSION_AT_END = re.compile(r"(?i)(?:\ufeff\s*scorpion:.*|scorpion: ?[0-9]+\s*)$")

# Lines of one move recur without end, and the pack has only so many.
_single_moves: dict[str, tuple[Move, Line, Token]] = {}
_MOST_CACHED, _LONGEST_CACHED = 8192, 16
_read_word = lru_cache(maxsize=_MOST_CACHED)(read_line)


def read_games(
    source: str | os.PathLike[str] | BinaryIO,
    *,
    encoding: str | None = None,
    on_error: Callable[[ScorpionError], None] | None = None,
) -> Iterator[Record]:
    """Read the games of a file, or of a binary stream, one at a time.

    A game that cannot be read raises its error, unless `on_error` takes it and reading goes on.
    Whether the moves are legal is for the engine to say.
    """
    with ExitStack() as stack:
        name = None
        if isinstance(source, str | os.PathLike):
            name = os.fspath(source)
            source = stack.enter_context(open(name, "rb"))

        def warn(code_page: str) -> None:
            warnings.warn(f"{name or 'the text'} is read as {code_page}", UnicodeWarning, 2)

        for item in scan(read_lines(source, encoding, warn), name):
            found = item if isinstance(item, ScorpionError) else item.origin.fault or item
            if isinstance(found, Record):
                yield found
            elif on_error:
                on_error(found)
            else:
                raise found


def parse_games(text: str) -> Iterator[Record]:
    """Read the games in a string."""
    return read_games(io.BytesIO(text.encode(errors="replace")), encoding="utf-8")


def scan(batches: Iterable[list[str]], file: str | None) -> Iterator[Record | ScorpionError]:
    """Each game, or why it cannot be read.

    A game with a word that is no move comes with the moves before it, and `origin.fault`.
    """
    cutter = _Cutter(file)
    try:
        for lines in batches:
            yield from cutter.feed(lines)
    except ScorpionError as error:  # the bytes are no text, so no further game can be found
        yield error.at(Place(cutter.number + 1), file, cutter.draft.origin.game)
    else:
        yield from cutter.close()


class _Cutter:
    """Decides what each line is, and where one game ends and the next starts."""

    def __init__(self, file: str | None) -> None:
        self.file = file
        self.number = 0
        self.draft = Draft(file, 1)
        self.in_header = False
        self.ended = False  # a `---` came after the moves
        self.loose: list[tuple[int, str]] = []  # comments and blank lines not yet placed
        self.done: list[Record | ScorpionError] = []

    def feed(self, lines: list[str]) -> Iterator[Record | ScorpionError]:
        number = self.number
        draft = self.draft
        in_moves = False
        for text in lines:
            number += 1
            # Nearly every line is one more move that was seen before: keep this path short.
            if in_moves and (known := _single_moves.get(text)):
                draft.size += size(text) + 1
                if draft.size <= MAX_GAME_BYTES and len(draft.moves) < MAX_MOVES:
                    move, line, token = known
                    draft.moves.append(move)
                    draft.origin.moves.append((number, line, token))
                    continue
                draft.size -= size(text) + 1
            if draft.is_refused and draft.has_body and ":" not in text:
                continue
            self.number = number
            self.take(text)
            if self.done:
                yield from self.done
                self.done.clear()
            draft = self.draft
            in_moves = draft.has_body and not (
                self.loose or self.ended or draft.origin.fault or draft.is_refused
            )
        self.number = number

    def close(self) -> Iterator[Record | ScorpionError]:
        draft = self.draft
        if draft.has_header or draft.has_body or draft.is_refused:
            self.place_loose()
            self.finish()
        else:
            advice = "a game starts with a header, such as 'seed: 42'"
            error = ScorpionError("bad-file", "there is no game here", advice, Place(1))
            self.done.append(error.at(None, self.file, 1))
        yield from self.done

    def take(self, text: str) -> None:
        if "corpion:" in text and (cut := _joint(text)):
            self.take(text[:cut])
            text = text[cut:]
        try:
            if text == TOO_LONG:
                raise too_large(LONG_LINE, Place(self.number))
            self.sort(text if text.isascii() else _without_marks(text))
            self.draft.size += size(text) + 1
            if self.draft.size > MAX_GAME_BYTES and not self.draft.is_refused:
                raise too_large(LONG_GAME, whole_line(self.number, text))
            if "\0" in text:
                message = "this line holds bytes that are not text"
                advice = "the file is damaged, or parts of it differ in their encoding"
                raise ScorpionError("bad-file", message, advice, whole_line(self.number, text))
        except ScorpionError as error:
            self.refuse(error)

    def sort(self, text: str) -> None:
        draft = self.draft
        content = text.lstrip()
        key = read_key_line(text) if ":" in text or "：" in text else None
        if (
            draft.braces
            and draft.braces.depth > 0
            and not (key and key.name == "scorpion" == text[:8])
        ):
            if not draft.is_refused:
                draft.braces.add(text)
                return
            draft.braces.depth = 0
        if not content or content[0] == "#":
            if not draft.is_refused:
                self.loose.append((self.number, text))
        elif self.in_header and self.continues_field(text, content):
            pass
        elif key:
            is_second_version = key.name == "scorpion" and draft.has_version
            if not self.in_header or is_second_version:
                self.start_game()
            self.in_header = True
            if self.draft.is_refused:
                self.draft.has_version |= key.name == "scorpion"
            else:
                self.draft.add_key(key, self.number, text, self.take_loose())
        elif content[0] == "{":
            self.start_game()
            self.draft.add_comments(self.take_loose(), TOP)
            self.draft.braces = Braces(self.number)
            self.draft.braces.add(text)
        elif text == "---" or (not content[0].isalnum() and is_divider(text)):
            self.divide(text)
        else:
            self.take_moves(text)

    def continues_field(self, text: str, content: str) -> bool:
        if self.draft.is_refused:
            return text[0].isspace()
        field = self.draft.fields[-1]
        if field.head.plain and text[0] == content[0]:
            return False
        in_block = field.head.rest.startswith(("|", ">", "'", '"')) and text[0].isspace()
        if (not in_block and is_divider(text)) or not field.continues_with(
            text, read_key_line(text)
        ):
            return False
        for _, line in self.loose:
            field.add(line)
        self.loose.clear()
        field.add(text)
        return True

    def take_loose(self) -> list[tuple[int, str]]:
        """The waiting comments, less those that are the last lines of a block of text."""
        loose, self.loose = self.loose, []
        if loose and self.in_header and self.draft.fields:
            field = self.draft.fields[-1]
            if field.head.rest.startswith(("|", ">")):
                indent = " " * (field.head.indent + 1)
                while loose and (loose[0][1].startswith(indent) or not loose[0][1].strip()):
                    field.add(loose.pop(0)[1])
        return loose

    def place_loose(self) -> None:
        if self.loose:
            self.draft.add_comments(self.take_loose(), len(self.draft.moves))

    def divide(self, text: str) -> None:
        draft = self.draft
        if draft.has_header or draft.has_body:
            self.place_loose()
            self.ended = draft.has_body
            draft.has_divider = True
        self.in_header = False
        if self.ended:
            self.loose.append((self.number, ""))  # what follows is the next game's
        if split_comment(text)[1] is not None:
            self.loose.append((self.number, text))

    def take_moves(self, text: str) -> None:
        if self.ended:
            self.start_game()
        self.place_loose()
        self.in_header = False
        if self.draft.is_refused:
            self.draft.has_body = True
            return
        line = _read_word(text) if len(text) <= _LONGEST_CACHED else read_line(text)
        self.draft.add_moves(self.number, line)
        if len(text) <= _LONGEST_CACHED and len(line.tokens) == 1 and line.comment is None:
            move = line.tokens[0].meaning
            if isinstance(move, Move) and len(_single_moves) < _MOST_CACHED:
                _single_moves[text] = move, line, line.tokens[0]

    def start_game(self) -> None:
        draft = self.draft
        if draft.has_header or draft.has_body or (draft.is_refused and draft.size):
            # Comments after the last blank line head the next game; the others close this one.
            loose = self.take_loose()
            while loose and not loose[-1][1].strip():
                loose.pop()
            blanks = [index for index, (_, text) in enumerate(loose) if not text.strip()]
            cut = blanks[-1] if blanks else len(loose)
            draft.add_comments(loose[:cut], len(draft.moves))
            self.finish()
            self.draft = Draft(self.file, draft.origin.game + 1)
            self.loose = loose[cut:]
        self.in_header = self.ended = False

    def finish(self) -> None:
        if not self.draft.is_refused:
            try:
                self.done.append(self.draft.finish())
            except ScorpionError as error:
                self.refuse(error)

    def refuse(self, error: ScorpionError) -> None:
        """Report the game at once, since the rest of it may never end."""
        if not self.draft.is_refused:
            self.draft.is_refused = True
            self.loose.clear()
            self.done.append(error.at(None, self.file, self.draft.origin.game))


def _without_marks(text: str) -> str:
    """A line less the byte-order marks and other invisible signs at its start."""
    start = 0
    while start < len(text) and not normalise(text[start]):
        start += 1
    return text[start:]


def _joint(text: str) -> int:
    """Where a second file starts in this line, if `cat` joined it to one with no last line end."""
    match = _VERSION_AT_END.search(text, 1)
    if match is None:
        return 0
    before = _without_marks(text[: match.start()]).lstrip()
    if text[match.start()] == _BOM:
        return match.start() if before else 0
    if "#" in before or ":" in before:
        is_prose = before[-1].isspace() or before[-1] in "#:"
        return 0 if is_prose else match.start()
    tokens = read_line(before).tokens
    is_moves = bool(tokens) and all(isinstance(token.meaning, Move) for token in tokens)
    return match.start() if is_moves or is_divider(before) else 0
