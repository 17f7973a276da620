"""Stepping through the lines of a slip: what goes wrong, the better plan, and the win."""

from collections.abc import Container
from typing import NamedTuple

from notation import Card, Move
from notation.cards import PACK
from notation.language import _, as_sentence, shown
from scorpion_cli.advice.judging import Judgement
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.engine.hidden import known_part
from scorpion_cli.engine.position import Position, Step
from scorpion_cli.engine.tags import Tag
from scorpion_cli.prompt.reading import as_latin_keys
from scorpion_cli.render.annotate import line_name, line_worth_showing, stops_before
from scorpion_cli.render.text import effects
from scorpion_cli.terminal.frame import Frame, Spot
from scorpion_cli.terminal.window import NAMED_KEYS, Screen, Window

_KEYS = {
    "next": ("right", "", "n", "l", "down"),
    "back": ("left", "backspace", "p", "b", "h", "up"),
    "first": ("home", "g"),
    "last": ("end", "G"),
    "variation": ("v", "tab"),
    "out": ("m", "escape"),
    "review": ("r",),
    "slip": ("s",),
    "try": ("t",),
    "win": ("w",),
    "line": ("x",),
    "play": ("c",),
    "quit": ("q",),
}
_ACTIONS = {key: action for action, keys in _KEYS.items() for key in keys}
TAGS = {"line": Tag.LINE, "variation": Tag.PLAN, "win": Tag.WIN}  # by the action that shows each


def action_of(text: str) -> str | None:
    """What a key does here, and in the viewer."""
    key = as_latin_keys(text.strip())
    return _ACTIONS.get(key) or _ACTIONS.get(key.lower())


class SideLine(NamedTuple):
    start: Position
    moves: tuple[Move, ...]
    point: str | None = None  # what it is there to show
    lit: tuple[Card, ...] = ()


def lines_of(start: Position, judged: Judgement) -> dict[Tag, SideLine]:
    line = line_worth_showing(judged)
    # A line stops before the move that ends it, so one of two moves shows the slip alone. That is
    # worth seeing only where the lesson speaks of the line, and a cut's lesson does not.
    if line and len(line) == 2 and judged.kind is SlipKind.CUT:
        line = None
    lines = {Tag.LINE: line, Tag.PLAN: judged.plan}
    return {
        tag: SideLine(start, moves, judged.lesson, judged.cards)
        for tag, moves in lines.items()
        if moves
    }


def offers(tags: Container[Tag]) -> list[str]:
    words = {Tag.LINE: _("x: what goes wrong"), Tag.PLAN: _("v: the better plan")}
    return [text for tag, text in (words | {Tag.WIN: _("w: the win")}).items() if tag in tags]


def step_keys(is_dumb: bool, can_leave: bool, can_step: bool = True) -> str:
    steps = _("n: next   b: back") if is_dumb else _("Right: next   Left: back")
    out = _("m: back") if is_dumb else _("Esc: back")
    return "   ".join([steps] * can_step + [out] * can_leave)


class LineScreen(Screen):
    """What is not one of its keys closes it, and goes to the screen that opened it."""

    named_keys = NAMED_KEYS

    def __init__(
        self,
        opener: Screen,
        window: Window,
        title: str,
        lines: dict[Tag, SideLine],
        tag: Tag,
        seen: set[Card] | None = None,
    ) -> None:
        """A line stops before it turns up a `??`, or a card that is not among those `seen`."""
        self.opener, self.display, self.title, self.lines = opener, window.display, title, lines
        self.has_prompt, self.seen = opener.has_prompt, seen or {*PACK}
        self.show(tag)

    def show(self, tag: Tag) -> None:
        self.tag, line = tag, self.lines[tag]
        self.steps = [Step(line.start)]
        for move in known_part(line.start, line.moves, self.seen):
            self.steps.append(self.steps[-1].position.play(move))
        self.at = min(1, len(self.steps) - 1)

    def draw(self) -> Frame:
        line, step, last = self.lines[self.tag], self.steps[self.at], len(self.steps) - 1
        name = line_name(self.tag)
        place = _("{name}, move {number} of {total}", name=name, number=self.at, total=last)
        moves = enumerate(map(shown, line.moves[:last]), 1)
        said = [" ".join(f"[{move}]" if at == self.at else move for at, move in moves)]
        if self.tag is Tag.WIN:  # which is too long to spell out
            said = [f"{shown(step.move)} {effects(step)}"] if self.at else []
        lit = line.lit
        if self.at == last < len(line.moves):
            said.append(as_sentence(stops_before(stop := line.moves[last])))
            lit = (
                (stop.card, *step.position.columns[(stop.column or 0) - 1][-1:])
                if stop.card
                else lit
            )
        message = self.display.wrapped("\n".join(said).strip())
        message += self.display.wrapped(as_sentence(line.point), "bold") if line.point else []
        heading = [self.title, place if last else name]
        return self.display.frame(heading, step, message, lit)

    def keys(self) -> str:
        others = "   ".join(offers(self.lines.keys() - {self.tag}))
        steps = step_keys(self.display.is_dumb, can_leave=True, can_step=len(self.steps) > 1)
        return f"{steps}\n{others}"

    def enter(self, text: str) -> None:
        action, last = action_of(text), len(self.steps) - 1
        goals = {"next": self.at + 1, "back": self.at - 1, "first": 0, "last": last}
        if action == "out" or (action == "back" and not self.at):
            self.is_over = True
        elif action in goals:
            self.at = min(last, goals[action])
        elif action in TAGS and TAGS[action] in self.lines:
            self.show(TAGS[action])
        elif action == "quit" or (self.has_prompt and action is None):
            self.is_over = True
            self.opener.enter(text)

    def click(self, pressed: Spot | None, released: Spot | None) -> bool:
        return False
