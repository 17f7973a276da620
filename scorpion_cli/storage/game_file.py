"""A file of games that ends in one under way, at a cost in step with what is played.

A move or a comment is appended, and an undo cuts the end off. The header changes too: its result,
its format and a saved game's tally. A short game is then written again in place. A long one has
those values padded with spaces, so that they can be overwritten alone, and is tidied once, when
the file closes.
"""

import re
from dataclasses import replace
from itertools import accumulate

from notation.limits import size
from notation.record import Record
from notation.syntax.spelling import as_name
from notation.variants import Result
from notation.writing.records import gap_after, header_entries, step_text
from scorpion_cli.engine.game import Game
from scorpion_cli.play.events import Changed, Event, Marked
from scorpion_cli.storage.shared_file import PAGE_BYTES, SharedFile

Values = dict[str, str]  # the header's keys that change during play
_VALUE_WIDTH = len("playing")


class GameFile:
    def __init__(self, file: SharedFile) -> None:
        self.file = file
        self._earlier = bytearray()  # the written form of the games before this one
        self._start = 0  # where this game starts, with the gap before it
        self._gap = self._tidy_gap = b""
        self._head: Record | None = None  # its header, once that is in the file
        self._values: Values = {}
        self._slots: dict[str, tuple[int, int]] = {}  # of a long game: each value's place and width
        self._ends: list[int] = []  # where the moves start, then where each position's lines end
        self._is_stale = False  # whether the game's start has changed since it was written
        self._is_behind = False  # whether the last change failed

    def next_game(self) -> None:
        if self._head:
            self._earlier += self._tidy_game(self._head)
            self._tidy_gap = gap_after(self._has_moves).encode()
            self._gap = gap_after(self._has_moves or bool(self._slots)).encode()
            self._start, self._head = len(self.file.content), None

    def follow(self, game: Game, event: Event | None, tally: Values | None = None) -> None:
        """Bring the file up to date with the game, which this event may have changed."""
        lines = step_text(*event.added) if isinstance(event, Changed) else ""
        values = {"scorpion": str(game.format_version), "result": str(game.status)} | (tally or {})
        can_amend = self._head and not (self._is_behind or self._is_stale)
        self._is_behind = True
        if can_amend and self._fits(game, lines, values):
            self._amend(game.moves_made, lines.encode(), values, isinstance(event, Marked))
        else:
            self._rewrite(game, values)
        self._is_behind = self._is_stale = False

    def start_anew(self) -> None:
        """The game's start has changed, so it is all written anew with the next change."""
        self._is_stale = True

    def close(self, insist: bool) -> None:
        if self._head and not self._is_behind:
            self.file.set_tail(0, bytes(self._earlier) + self._tidy_game(self._head))
            self.file.close(insist)

    @property
    def _has_moves(self) -> bool:
        return len(self._ends) > 2

    def _fits(self, game: Game, lines: str, values: Values) -> bool:
        """Whether the change can be made with the game as it is laid out."""
        if self._slots:
            return all(len(f"{name}: {values[name]}") <= self._slots[name][1] for name in values)
        is_short = len(self.file.content) - self._start + size(lines) <= PAGE_BYTES
        return is_short and values == self._values and bool(game.moves_made) == self._has_moves

    def _rewrite(self, game: Game, values: Values) -> None:
        head = _with_values(replace(game.to_record(), moves=[]), values)
        head.comments = [comment for comment in head.comments if isinstance(comment.anchor, str)]
        entries = header_entries(head)
        steps = [step_text(*game.noted_move(made)).encode() for made in range(game.moves_made + 1)]
        is_long = sum(size(text) for name, text in entries) + sum(map(len, steps)) > PAGE_BYTES // 2
        data, slots = bytearray(self._gap), {}
        for name, text in entries:
            if is_long and name in values:
                line = f"{name}: {values[name]}"
                above, below = re.split(f"(?m)^{re.escape(line)}", text, maxsplit=1)
                line = line.ljust(0 if name == "scorpion" else len(name) + 2 + _VALUE_WIDTH)
                slots[name] = self._start + len(data) + size(above), len(line)
                text = above + line + below
            data += text.encode()
        if is_long or game.moves_made:
            data += b"---\n"
        ends = list(accumulate(map(len, steps), initial=self._start + len(data)))
        self.file.set_tail(self._start, b"".join([data, *steps]))
        self._head, self._values, self._slots, self._ends = head, values, slots, ends

    def _amend(self, made: int, data: bytes, values: Values, replaces_move: bool) -> None:
        changed = {name: value for name, value in values.items() if value != self._values[name]}
        if "result" in changed:  # blank meanwhile, so that a kill leaves no wrong result
            self._fill("result", "")
        offset = self._ends[min(made + (not replaces_move), len(self._ends) - 1)]
        self.file.set_tail(offset, data)
        self._ends[made + 1 :] = [offset + len(data)]
        for name, value in changed.items():
            self._fill(name, f"{name}: {value}")
        self._values = values

    def _fill(self, name: str, line: str) -> None:
        offset, width = self._slots[name]
        self.file.patch(offset, line.ljust(width).encode())

    def _tidy_game(self, head: Record) -> bytes:
        if not self._slots:
            return self._tidy_gap + self.file.content[self._start + len(self._gap) :]
        header = "".join(text for name, text in header_entries(_with_values(head, self._values)))
        divider = b"---\n" if self._has_moves else b""
        return self._tidy_gap + header.encode() + divider + self.file.content[self._ends[0] :]


def _with_values(record: Record, values: Values) -> Record:
    tally = {name: value for name, value in values.items() if name not in ("scorpion", "result")}
    header = {key: value for key, value in record.header.items() if as_name(key) not in tally}
    # Only the header of this record is written. A mark makes it say `scorpion: 2`.
    marks = {0: "!"} if values["scorpion"] == "2" else {}
    result = Result(values["result"])
    return replace(record, marks=marks, variations={}, result=result, header=header | tally)
