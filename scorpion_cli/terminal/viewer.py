"""`replay` on a terminal, one frame at a time: by key, or like a film."""

import time
from collections.abc import Callable

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from notation.language import _, one_of
from notation.syntax.escapes import visible
from notation.writing.board import deal_name, score_line
from scorpion_cli.engine.game import Game
from scorpion_cli.render import text
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.window import quiet_output

_KEYS = {
    "next": ("right", " ", "enter", "n", "l", "down"),
    "back": ("left", "backspace", "p", "b", "h", "up"),
    "first": ("home", "g"),
    "last": ("end", "G"),
    "variation": ("v", "tab"),
    "out": ("m", "escape"),
    "quit": ("q", "c-d"),
}


class _Line:
    """The main line, or a variation with the moves that lead to it."""

    def __init__(self, game: Game, fork: int = -1, number: int = 0) -> None:
        self.game, self.steps = game, game.steps
        self.fork = fork  # the index of the move at which it leaves the line above it
        self.number = number  # which of the variations there it is
        self.marks, self.variations = game.marks, game.variations
        self.notes = text.notes_by_position(game.to_record())


class Viewer:
    def __init__(self, game: Game, display: Display) -> None:
        self.lines = [_Line(game)]  # the last is the one shown
        self.display = display
        self.at = 0

    def draw(self) -> None:
        line, at = self.lines[-1], self.at
        step, last = line.steps[at], len(line.steps) - 1
        move = f"{step.move}{line.marks.get(at - 1, '')} {text.effects(step)}"
        said = [move if at else _("The start.")]
        if at == last and len(self.lines) == 1:
            said.append(text.result_line(line.game.status, last))
        if others := [f"{v.moves[0]}{v.marks.get(0, '')}" for v in line.variations.get(at - 1, ())]:
            said.append(_("In its place: {moves}. Press v to see that.", moves=one_of(others)))
        said += (f"# {visible(note)}" for note in line.notes[at])
        place = _("move {number} of {total}", number=at, total=last)
        if len(self.lines) > 1:
            place = _("variation, move {number} of {total}", number=at, total=last)
        heading = [deal_name(line.game.seed), place, score_line(step.position)]
        message = self.display.wrapped("\n".join(said))
        self.display.show(self.display.frame(heading, step, message).lines)

    def film(self, delay: float) -> None:
        self.draw()
        while self.at < len(self.lines[0].steps) - 1:
            time.sleep(delay)
            self.at += 1
            self.draw()

    def step_through(self, at: int) -> None:
        self.at = at
        ask = _read_a_line if self.display.is_dumb else _key_reader(self.legend).run
        while True:
            self.draw()
            action = ask()
            if action == "quit" or (action == "out" and len(self.lines) == 1):
                return
            self.go(action)

    def legend(self) -> str:
        if len(self.lines) > 1:
            return _("Right: next   Left: back   v: another variation   m: back out   q: quit")
        return _("Right or Space: next   Left: back   Home, End   q: quit")

    def go(self, action: str) -> None:
        line = self.lines[-1]
        first, last = line.fork + 1, len(line.steps) - 1
        if action == "variation":
            self.next_variation()
        elif action == "out" or (action == "back" and self.at == first > 0):
            self.at = self.lines.pop().fork + 1
        else:
            goals = {"next": self.at + 1, "back": self.at - 1, "first": first, "last": last}
            self.at = max(first, min(last, goals[action]))

    def next_variation(self) -> None:
        """At a fork, `v` goes round its variations and back to the move that they replace."""
        index, number = self.at - 1, 0
        while number >= len(self.lines[-1].variations.get(index, ())):
            if self.lines[-1].fork != index or len(self.lines) == 1:
                return
            number = self.lines.pop().number + 1
        self.lines.append(_Line(self.lines[-1].game.branch(index, number), index, number))


def _read_a_line() -> str:
    """A dumb terminal has no keys to wait for."""
    legend = _("Enter: next   b: back   v: variation   m: back out   q: quit")
    try:
        typed = input(f"{legend} ").strip()
    except EOFError:
        return "quit"
    return next((action for action, names in _KEYS.items() if typed in names), "next")


def _key_reader(legend: Callable[[], str]) -> Application[str]:
    """An application that waits for one key, and returns the name of its action."""
    keys = KeyBindings()
    for action, names in _KEYS.items():
        for name in names:
            keys.add(name)(lambda event, action=action: event.app.exit(result=action))
    keys.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
    layout = Layout(Window(FormattedTextControl(legend, show_cursor=False), height=1))
    return Application(layout, key_bindings=keys, erase_when_done=True, output=quiet_output())
