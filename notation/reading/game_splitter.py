"""Decides what each line of a file is, and where one game ends and the next starts."""

import re
from collections.abc import Iterator
from functools import lru_cache

from notation.errors import Place, ScorpionError, bad_file
from notation.language import _
from notation.limits import MAX_GAME_BYTES, MAX_LINE_BYTES, MAX_MOVES, long_game, long_line, size
from notation.moves import Move
from notation.reading.braces import Braces
from notation.reading.decoding import TOO_LONG
from notation.reading.draft import Draft, NumberedLines
from notation.reading.fields import Field
from notation.reading.header import how_to_start
from notation.record import TOP, MoveSource, Record, whole_line
from notation.syntax.keys import KeyLine, is_divider, read_key_line, split_comment
from notation.syntax.position_line import LINE
from notation.syntax.spelling import strip_invisible
from notation.syntax.tokens import WRITTEN_LINES, read_line

_BOM = "\ufeff"
_NEARLY_FULL_BYTES = MAX_GAME_BYTES - MAX_LINE_BYTES  # from here on, one line could pass the limit
_MAY_START = re.compile("[:{/]")  # no game starts in a line without one of these
_OBJECT = re.compile(r"--- +{|\s*{(?![^:}]+}|\w[^:,]*$)")  # but not a comment as PGN writes it
_VERSION_AT_END = re.compile(r"(?:\ufeff\s*[sS]corpion:.*|[sS]corpion: ?[0-9]+\s*)$")


class GameSplitter:
    def __init__(self, file: str | None) -> None:
        self.file = file
        self.number = 0
        self.draft = Draft(file, 1)
        self.in_header = False
        self.ended = False  # a `---` came after the moves
        self.is_refused = False  # this game has been reported, and its lines are passed over
        self.pending: NumberedLines = []  # comments and blank lines that no game has yet
        self.done: list[Record | ScorpionError] = []

    def feed(self, lines: list[str]) -> Iterator[Record | ScorpionError]:
        if self.is_refused and not self.in_header and not _MAY_START.search("".join(lines)):
            self.number += len(lines)
            return
        number = self.number
        moves: list[Move] = []
        spots: list[MoveSource] = []
        in_moves = in_keys = False
        draft = self.draft
        for text in lines:
            number += 1
            # Nearly every line is one more move in the written form: keep this path short.
            if in_moves and (line := WRITTEN_LINES.get(text)):
                grown = draft.size + len(text) + 1
                if grown <= MAX_GAME_BYTES and len(moves) < MAX_MOVES:
                    draft.size = grown
                    moves.append(line[0])
                    spots.append((number, line[1], line[2]))
                    continue
            if in_keys and draft.size < _NEARLY_FULL_BYTES and (key := _plain_key(text)):
                draft.size += len(text) + 1
                draft.fields.append(Field(key, number, text))
                continue
            if self.is_refused and self.skips(text):
                continue
            self.number = number
            if "corpion:" in text[2:] and (cut := _joined_file_start(text)):
                if not self.is_refused:
                    self.take(text[:cut])
                text = text[cut:]
            self.take(text)
            if self.done:
                yield from self.done
                self.done.clear()
            draft = self.draft
            tree = draft.tree
            moves, spots = tree.main.moves, tree.main.spots
            is_plain = not (self.pending or self.is_refused or self.ended or draft.title)
            in_keys = is_plain and self.in_header and not draft.board
            in_keys = in_keys and bool(draft.fields[-1].head.plain)
            is_main_line = not (tree.faults or tree.side_moves or tree.open)
            in_moves = is_plain and draft.first_body_line > 0 and is_main_line
        self.number = number

    def close(self) -> Iterator[Record | ScorpionError]:
        if self.has_game():
            self.keep_comments()
            self.finish()
        else:
            self.refuse(bad_file(_("there is no game here"), how_to_start(), Place(1)))
        yield from self.done

    def has_game(self) -> bool:
        return self.draft.has_header or self.draft.first_body_line > 0 or self.is_refused

    def skips(self, text: str) -> bool:
        """Whether a line still belongs to the refused game, which may have millions of them."""
        if ":" not in text:
            self.in_header = self.in_header and text[:1] in ("", " ", "\t", "#")
            return text != "{" and not ("/" in text and LINE.match(text))
        if "corpion:" in text.lower():
            is_first = self.in_header and not self.draft.has_version
            self.draft.has_version = True
            key = read_key_line(strip_invisible(text))
            return is_first or not (_joined_file_start(text) or (key and key.name == "scorpion"))
        if self.in_header or text[0].isspace():
            return True
        return text[0] != "{" and not read_key_line(strip_invisible(text))

    def take(self, text: str) -> None:
        try:
            if text == TOO_LONG:
                raise long_line(Place(self.number))
            self.dispatch(strip_invisible(text))
            self.draft.size += size(text) + 1
            if self.draft.size > MAX_GAME_BYTES:
                raise long_game(whole_line(self.number, text))
            if "\0" in text:
                message = _("this line holds bytes that are not text")
                advice = _("the file is damaged, or parts of it differ in their encoding")
                raise bad_file(message, advice, whole_line(self.number, text))
        except ScorpionError as error:
            self.refuse(error)

    def dispatch(self, text: str) -> None:
        content = text.lstrip()
        key = read_key_line(text) if ":" in text or "：" in text else None
        draft = self.draft
        if draft.braces and not self.is_refused and draft.braces.goes_on(text):
            draft.braces.add(text)
        elif (draft.board or not key) and text != "---" and self.give_to_board(text, key):
            pass
        elif not content or content[0] == "#":
            self.pending.append((self.number, text))
        elif self.in_field() and draft.fields[-1].goes_on(text, key):
            for line in [*(waiting[1] for waiting in self.pending), text]:
                self.draft.fields[-1].add(line)
            self.pending.clear()
        elif key:
            is_version = key.name == "scorpion"
            if not self.in_header or (is_version and self.draft.has_version):
                self.start_game()
            self.draft.add_key(key, self.number, text, self.pending and self.take_pending())
            self.draft.has_version |= is_version
            self.in_header = True
        elif content[0] in "{-" and _OBJECT.match(text):
            text = text.replace("---", "   ", content[0] == "-")
            self.start_game().add_comments(self.take_pending(), TOP)
            self.draft.braces = Braces(self.number)
            self.draft.braces.add(text)
        elif text == "---" or (not content[0].isalnum() and is_divider(text)):
            self.divide(text)
        elif "/" in text and (match := LINE.match(text)):
            self.start_game().add_comments(self.take_pending(), TOP)
            self.draft.position_line = Place(self.number, match.start(1) + 1, len(match[1]), text)
            if text[match.end() :].strip():
                self.draft.add_body_line(self.number, " " * match.end() + text[match.end() :])
        else:
            if self.ended:
                self.start_game()
            self.keep_comments()
            self.in_header = False
            self.draft.add_body_line(self.number, text)

    def in_field(self) -> bool:
        """Whether the next line could continue the value of the last key."""
        draft = self.draft
        is_after_board = draft.board and draft.board.is_open
        return self.in_header and bool(draft.fields) and not (self.is_refused or is_after_board)

    def give_to_board(self, text: str, key: KeyLine | None) -> bool:
        """Give the line to a pasted board, if it starts or continues one."""
        draft, content = self.draft, text.lstrip()
        is_open = draft.board and draft.board.is_open
        if not content or self.is_refused or text in WRITTEN_LINES:
            return False
        is_top_level = not (key or self.in_header or draft.tree.open)
        is_title = is_top_level and content.rstrip().endswith(")") and "," in content
        is_in_value = self.in_header and draft.fields and draft.fields[-1].would_take_cards(text)
        expects_deal = self.in_header or not draft.has_deal
        could_start = expects_deal and not (key or content[0] in "#-{" or is_in_value)
        if not (is_open or is_title or could_start):
            return False

        from notation.reading.boards.grid import TITLE

        if draft.board and is_open:
            if draft.board.goes_on(text, key):
                draft.add_board_line(draft.board, self.number, text)
                return True
            draft.board.is_open = content[0] == "#"
        if is_title and draft.has_deal and TITLE.fullmatch(text):
            self.start_game()
        elif not could_start:
            return False
        if not self.draft.starts_board(self.number, text, self.pending):
            return False
        self.in_header = bool(self.draft.board and self.draft.board.key)
        return True

    def take_pending(self) -> NumberedLines:
        """Hand over the pending lines, after the last key has taken those that end its value."""
        pending, self.pending = self.pending, []
        if not (pending and self.in_field()):
            return pending
        field = self.draft.fields[-1]
        own = field.own_lines([line[1] for line in pending])
        for text in own:
            field.add(text)
        return pending[len(own) :]

    def keep_comments(self) -> None:
        if self.pending:
            self.draft.add_comments(self.take_pending())

    def divide(self, text: str) -> None:
        draft = self.draft
        if draft.board:
            draft.board.is_open = False
        if self.has_game():
            self.keep_comments()
            self.ended = draft.first_body_line > 0 and (draft.has_header or not draft.title)
            draft.has_divider = True
        self.in_header = False
        if self.ended:
            self.pending.append((self.number, ""))  # what follows is the next game's
        if "#" in text and split_comment(text)[1] is not None:
            self.pending.append((self.number, text))

    def start_game(self) -> Draft:
        if self.has_game():
            heading = self.split_pending() if self.pending else []
            self.finish()
            self.draft = Draft(self.file, self.draft.origin.game + 1)
            self.pending = heading
        self.in_header = self.ended = self.is_refused = False
        return self.draft

    def split_pending(self) -> NumberedLines:
        """Comments after the last blank line head the next game; the others close this one."""
        pending = self.take_pending()
        while pending and not pending[-1][1].strip():
            pending.pop()
        blanks = [index for index, line in enumerate(pending) if not line[1].strip()]
        cut = blanks[-1] if blanks else len(pending)
        self.draft.add_comments(pending[:cut])
        return pending[cut:]

    def finish(self) -> None:
        if not self.is_refused:
            try:
                self.done.append(self.draft.finish())
            except ScorpionError as error:
                self.refuse(error)

    def refuse(self, error: ScorpionError) -> None:
        """Report the game at once, since on a pipe its remaining lines may never end."""
        self.is_refused = True
        self.pending.clear()
        self.done.append(error.at(None, self.file, self.draft.origin.game))


@lru_cache(maxsize=256)
def _plain_key(text: str) -> KeyLine | None:
    """The key, if the line is a plain `key: value` that cannot start a game or continue a value."""
    key = read_key_line(text) if text.isascii() and text.isprintable() else None
    return key if key and key.plain and not key.indent and "corpion" not in text.lower() else None


def _joined_file_start(text: str) -> int:
    """Where a second file starts in this line, if `cat` joined it to one with no last line end."""
    match = _VERSION_AT_END.search(text, 1)
    if match is None:
        return 0
    before = strip_invisible(text[: match.start()]).lstrip()
    if text[match.start()] == _BOM:
        return match.start() if before else 0
    if "#" in before or ":" in before:
        is_prose = before[-1].isspace() or before[-1] in "#:"
        return 0 if is_prose else match.start()
    tokens = read_line(before).tokens
    is_moves = bool(tokens) and all(isinstance(token.meaning, Move) for token in tokens)
    return match.start() if is_moves or is_divider(before) else 0
