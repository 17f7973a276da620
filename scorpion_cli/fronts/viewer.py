"""`replay` on a terminal, one frame at a time: by key, or like a film."""

import time

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from notation.language import _
from notation.syntax.escapes import visible
from scorpion_cli.engine.game import Game
from scorpion_cli.fronts.display import Display
from scorpion_cli.fronts.prompt import quiet_output
from scorpion_cli.render import text

_FAR = 10**6
_STEPS = {
    **dict.fromkeys(("right", "down", " ", "enter", "n", "l"), 1),
    **dict.fromkeys(("left", "up", "backspace", "p", "b", "h"), -1),
    **dict.fromkeys(("home", "g"), -_FAR),
    **dict.fromkeys(("end", "G"), _FAR),
    **dict.fromkeys(("q", "escape", "c-d"), 0),
}


class Viewer:
    def __init__(self, game: Game, display: Display) -> None:
        self.game = game
        self.steps = game.steps
        self.notes = text.notes_by_position(game.to_record())
        self.display = display

    def draw(self, at: int) -> None:
        step, last = self.steps[at], len(self.steps) - 1
        said = [f"{step.move} {text.effects(step)}" if at else _("The start.")]
        if at == last:
            said.append(text.result_line(self.game.status, last))
        said += (f"# {visible(note)}" for note in self.notes[at])
        heading = "   ".join(
            [
                text.title(step.position, self.game.seed),
                _("move {number} of {total}", number=at, total=last),
                text.score_line(step.position),
            ]
        )
        self.display.frame(heading, step, self.display.wrapped("\n".join(said)))

    def film(self, delay: float) -> None:
        for at in range(len(self.steps)):
            if at:
                time.sleep(delay)
            self.draw(at)

    def step_through(self, at: int) -> None:
        ask = _key_reader()
        while True:
            self.draw(at)
            step = ask.run()
            if not step:
                return
            at = max(0, min(len(self.steps) - 1, at + step))


def _key_reader() -> Application[int]:
    """Waits for a key, and gives the number of moves to go; 0 to leave."""
    keys = KeyBindings()
    for key, step in _STEPS.items():

        def go(event: KeyPressEvent, step: int = step) -> None:
            event.app.exit(result=step)

        keys.add(key)(go)
    keys.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
    legend = _("Right or Space: next   Left: back   Home, End   q: quit")
    layout = Layout(Window(FormattedTextControl(legend, show_cursor=False), height=1))
    return Application(layout, key_bindings=keys, erase_when_done=True, output=quiet_output())
