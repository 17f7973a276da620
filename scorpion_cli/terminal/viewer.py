"""A game one position at a time, by key or like a film, and its review."""

import time
from collections.abc import Callable
from functools import partial

from notation.language import _, one_of, shown
from notation.record import Record
from notation.syntax.escapes import visible
from notation.writing.board import deal_name, score_line
from scorpion_cli.advice.review import Review, judge_every_move
from scorpion_cli.engine.game import Game
from scorpion_cli.play.drill import Drill
from scorpion_cli.render import text
from scorpion_cli.render.game_list import shown_result
from scorpion_cli.solver import LESSON_MARK, MAX_NODES, NOTE_MARK
from scorpion_cli.terminal import review_panel
from scorpion_cli.terminal.drilling import DrillTable
from scorpion_cli.terminal.prompt import as_latin_keys
from scorpion_cli.terminal.screen import Frame, Spot
from scorpion_cli.terminal.window import Screen, Window

_KEYS = {
    "next": ("right", " ", "enter", "n", "l", "down"),
    "back": ("left", "backspace", "p", "b", "h", "up"),
    "first": ("home", "g"),
    "last": ("end", "G"),
    "variation": ("v", "tab"),
    "out": ("m", "escape"),
    "review": ("r",),
    "slip": ("s",),
    "try": ("t",),
    "win": ("w",),
    "play": ("c",),
}
_ACTIONS = {key: action for action, keys in _KEYS.items() for key in keys}


class _Line:
    """The main line, or a variation with the moves that lead to it."""

    def __init__(self, game: Game, fork: int = -1, number: int | None = 0) -> None:
        self.game, self.steps = game, game.steps
        self.fork = fork  # the index of the move at which it leaves the line above it
        self.number = number  # which of the variations there it is; None for the solver's win
        self.marks, self.variations = game.marks, game.variations
        self.notes = text.notes_by_position(game.to_record())


class Viewer(Screen):
    has_prompt = False

    def __init__(
        self,
        game: Game,
        window: Window,
        found: Review | None = None,
        play_from: Callable[[int], None] | None = None,
    ) -> None:
        """`play_from` takes the game at the table below back to so many moves."""
        self.lines = [_Line(game)]  # the last is the one shown
        self.window, self.found, self.play_from = window, found, play_from
        self.at = review_panel.worst_move(found) if found else 0

    @property
    def review(self) -> Review | None:
        """It is of the main line alone."""
        return self.found if len(self.lines) == 1 else None

    def draw(self) -> Frame:
        line, at, display = self.lines[-1], self.at, self.window.display
        step, last = line.steps[at], len(line.steps) - 1
        place = _("move {number} of {total}", number=at, total=last)
        if line.number is None:
            place = _("the win, move {number} of {total}", number=at, total=last)
        elif len(self.lines) > 1:
            place = _("variation, move {number} of {total}", number=at, total=last)
        heading = [deal_name(line.game.seed), place, score_line(step.position)]
        if not self.review:
            return display.frame(heading, step, display.wrapped("\n".join(self.words())))
        panel, lit, bars = review_panel.panel(self.review, at, display)
        frame = display.frame(heading, step, panel, lit)
        row = frame.lines.index(panel[0])
        return frame._replace(spots=[(row, span, spot) for span, spot in bars])

    def words(self) -> list[str]:
        line, at = self.lines[-1], self.at
        step, last = line.steps[at], len(line.steps) - 1
        move = f"{shown(step.move)}{line.marks.get(at - 1, '')} {text.effects(step)}"
        said = [move if at else _("The start.")]
        if at == last and (len(self.lines) == 1 or line.number is None):
            said.append(text.result_line(shown_result(line.game.status, line.game.header), last))
        variations = line.variations.get(at - 1, ())
        if others := [shown(each.moves[0]) + each.marks.get(0, "") for each in variations]:
            said.append(_("In its place: {moves}. Press v to see that.", moves=one_of(others)))
        # Of the solver's comments one is shown: all of them would squeeze the board.
        solvers = [note for note in line.notes[at] if f" {note}".startswith(NOTE_MARK)]
        lessons = [note for note in solvers if f" {note}".startswith(LESSON_MARK)]
        notes = [note for note in line.notes[at] if note not in solvers] + (lessons or solvers)[:1]
        return said + [f"# {visible(note)}" for note in notes]

    def keys(self) -> str:
        steps = _("Right: next   Left: back   Home, End")
        if self.window.display.is_dumb:
            steps = _("Enter: next   b: back")
        leave = _("Esc: back to the game") if self.play_from else _("q: quit")
        if len(self.lines) > 1:
            more = [_("v: another variation")] if self.lines[-1].number is not None else []
            return (
                "   ".join([*more, _("m: back out")])
                + f"\n{steps}"
                + f"   {leave}" * (not self.play_from)
            )
        more = [_("r: review")]
        if found := self.found:
            offers = {
                _("s: next slip"): found.slips,
                _("t: try again"): self.lines[0].steps[self.at].position.legal_moves,
                _("w: the win"): found.analysis.win,
                _("c: play on from here"): self.play_from,
            }
            more = [words for words, works in offers.items() if works]
        return "   ".join(more) + f"\n{steps}   {leave}"

    def film(self, delay: float) -> None:
        for at in range(len(self.lines[0].steps)):
            time.sleep(delay if at else 0)
            self.at = at
            self.window.display.show(self.draw().lines)

    def enter(self, text: str) -> bool:
        key = as_latin_keys(text)
        action = _ACTIONS.get(key) or _ACTIONS.get(key.lower())
        if action == "out" and len(self.lines) == 1:
            self.is_over = True
        elif action:
            self.go(action)
        elif key.lower() in ("q", "quit") or (self.play_from and key.isalnum()):
            self.is_over = True  # at a table, it may be the start of a command
            return False
        return True

    def click(self, pressed: Spot | None, released: Spot | None) -> bool:
        if released and released.moves_made is not None:
            self.at = released.moves_made
        return False

    def go(self, action: str) -> None:
        line, found = self.lines[-1], self.review
        first, last = line.fork + 1, len(line.steps) - 1
        goals = {"next": self.at + 1, "back": self.at - 1, "first": first, "last": last}
        if action == "out" or (action == "back" and self.at == first > 0):
            self.at = self.lines.pop().fork + (line.number is not None)
        elif action in goals:
            self.at = max(first, min(last, goals[action]))
        elif action == "variation" and line.number is not None:
            self.next_variation()
        elif action == "review" and not self.found:
            watch = partial(self.window.watch, _("Judging the moves..."))
            with self.window.busy():
                self.found = judge_every_move(self.lines[0].game, MAX_NODES, watch).worded()
            self.lines[1:], self.at = [], review_panel.worst_move(self.found)
            self.window.drop_keys()
        elif action == "slip" and found:
            slips = [index for index, each in enumerate(found.moves) if each.kind]
            self.at = next((at for at in slips if at > self.at), [*slips, self.at][0])
        elif action == "try" and found and line.steps[self.at].position.legal_moves:
            drill = Drill(line.steps[self.at].position)
            self.window.open(DrillTable(drill, self.window, move=self.at + 1))
        elif action == "win" and found and (number := found.analysis.losing_move):
            moves = [*line.game.moves[: number - 1], *found.analysis.win]
            bare = Record(line.game.start.layout, *line.game.start[-2:], line.game.seed, moves)
            self.lines.append(_Line(Game.from_record(bare), number - 1, None))
            self.at = number
        elif action == "play" and found and self.play_from:
            self.is_over = True
            self.play_from(self.at)

    def next_variation(self) -> None:
        """At a fork, `v` goes round its variations and back to the move that they replace."""
        index, number = self.at - 1, 0
        while number >= len(self.lines[-1].variations.get(index, ())):
            if self.lines[-1].fork != index or len(self.lines) == 1:
                return
            number = (self.lines.pop().number or 0) + 1
        self.lines.append(_Line(self.lines[-1].game.branch(index, number), index, number))
