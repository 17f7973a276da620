"""A game one position at a time, by key or like a film, and its review."""

import time
from functools import partial

from rich.text import Text

from notation import Card, Move, Record
from notation.cards import PACK
from notation.language import _, one_of, shown
from notation.syntax.escapes import visible
from notation.syntax.tokens import Command
from notation.writing.board import deal_name, score_line
from scorpion_cli.advice.review import Review, for_the_player, review
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import known_part, seen_cards
from scorpion_cli.engine.tags import Tag
from scorpion_cli.play.drill import Drill
from scorpion_cli.render import text
from scorpion_cli.render.annotate import line_name, side_lines, stops_before
from scorpion_cli.render.game_list import ending_line
from scorpion_cli.terminal import review_panel
from scorpion_cli.terminal.felt import Frame, Spot
from scorpion_cli.terminal.prompt import as_latin_keys
from scorpion_cli.terminal.screens import DrillScreen, SessionScreen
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
_SIDE_LINES = {"variation": Tag.PLAN, "line": Tag.LINE, "win": Tag.WIN}
_ACTIONS = {key: action for action, keys in _KEYS.items() for key in keys}


class _Line:
    """The main line, or a variation with the moves that lead to it."""

    def __init__(self, game: Game, fork: int = -1, number: int = 0) -> None:
        self.game, self.steps = game, game.steps
        self.fork = fork  # the index of the move at which it leaves the line above it
        self.number = number  # which of the variations there it is
        self.tag: Tag | None = None  # of a line that the review shows
        self.stop: Move | None = None  # the move that it goes on with, if that must stay unseen
        self.marks, self.variations = game.marks, game.variations
        self.notes = text.notes_by_position(game.to_record())


class Viewer(Screen):
    """Opened from a game, it keeps the prompt: a letter there may be the start of a command."""

    named_keys = NAMED_KEYS

    def __init__(
        self,
        game: Game,
        window: Window,
        found: Review | None = None,
        opener: SessionScreen | None = None,
        at: int = 0,
    ) -> None:
        self.lines = [_Line(game)]  # the last is the one shown
        self.window, self.found, self.opener = window, found, opener
        self.has_prompt = opener is not None
        self.at = review_panel.worst_move(found) if found else at

    @property
    def review(self) -> Review | None:
        """It is of the main line alone."""
        return self.found if len(self.lines) == 1 else None

    def draw(self) -> Frame:
        line, at, display = self.lines[-1], self.at, self.window.display
        step, last = line.steps[at], len(line.steps) - 1
        place = _("move {number} of {total}", number=at, total=last)
        if line.tag:
            name, made, total = line_name(line.tag), at - line.fork, last - line.fork
            place = _("{name}, move {number} of {total}", name=name, number=made, total=total)
            place = place if total else name
        elif len(self.lines) > 1:
            place = _("variation, move {number} of {total}", number=at, total=last)
        heading = [deal_name(line.game.seed), place, score_line(step.position)]
        if line.tag and self.found:
            return display.frame(heading, step, *self.about_side_line(line, self.found))
        if not self.review:
            return display.frame(heading, step, display.wrapped("\n".join(self.words())))
        panel, lit, bars = review_panel.panel(self.review, at, display)
        frame = display.frame(heading, step, panel, lit)
        row = frame.lines.index(panel[0])
        return frame._replace(spots=[(row, span, spot) for span, spot in bars])

    def about_side_line(self, line: _Line, found: Review) -> tuple[list[Text], tuple[Card, ...]]:
        """Where it stands in its moves, what it is there to show, and the cards to light."""
        judged, wrapped = found.moves[line.fork], self.window.display.wrapped
        moves = enumerate(line.game.moves[line.fork :], line.fork + 1)
        said = [" ".join(f"[{shown(m)}]" if at == self.at else shown(m) for at, m in moves)]
        point, lit = judged.lesson, judged.cards
        if line.tag is Tag.WIN:
            said, point, lit = self.words() * (self.at > line.fork), found.why_not_the_best, ()
        if line.stop and self.at == len(line.steps) - 1:
            said.append(text.as_sentence(stops_before(line.stop)))
        lines = wrapped("\n".join(said).strip())
        return lines + (wrapped(text.as_sentence(point), "bold") if point else []), lit

    def words(self) -> list[str]:
        line, at = self.lines[-1], self.at
        step, last = line.steps[at], len(line.steps) - 1
        move = f"{shown(step.move)}{line.marks.get(at - 1, '')} {text.effects(step)}"
        said = [move if at else _("The start.")]
        if at == last and (len(self.lines) == 1 or line.game.is_finished):
            said.append(ending_line(line.game))
        variations = line.variations.get(at - 1, ())
        if others := [shown(each.moves[0]) + each.marks.get(0, "") for each in variations]:
            said.append(_("In its place: {moves}. Press v to see that.", moves=one_of(others)))
        # Of the comments with tags one is shown: all of them would squeeze the board.
        ours = sorted((n for n in line.notes[at] if n.tags), key=lambda n: Tag.LESSON not in n.tags)
        notes = [note for note in line.notes[at] if not note.tags] + ours[:1]
        return said + [f"# {visible(note.words)}" for note in notes]

    def keys(self) -> str:
        found, is_dumb = self.review, self.window.display.is_dumb
        steps = _("n: next   b: back") if is_dumb else _("Right: next   Left: back")
        out = _("m: back") if is_dumb else _("Esc: back")
        last = f"{steps}   {out}" if self.opener or self.found or self.lines[1:] else steps
        if found and self.opener:
            slip = _("s: next slip") if is_dumb else _("Tab: next slip")
            last = "   ".join([slip] * bool(found.slips) + [_("Enter: try again"), last])
        offered = [tag for tag in self.side_lines() if tag is not self.lines[-1].tag]
        offers = {
            _("r: review"): not (self.found or self.lines[1:]),
            _("v: another variation"): self.lines[1:] and not self.lines[-1].tag,
            _("s: next slip"): found and found.slips and not self.opener,
            _("x: what goes wrong"): Tag.LINE in offered,
            _("v: the better plan"): Tag.PLAN in offered,
            _("w: the win"): Tag.WIN in offered,
            _("t: try again"): found and not self.opener,
            _("c: play on"): found and self.opener,
            _("q: quit"): not self.opener,
        }
        first, *keys = [last, *(words for words, works in offers.items() if works)]
        if len("   ".join(keys)) >= self.window.display.console.width:
            first, keys = "   ".join([first, *keys[-2:]]), keys[:-2]
        return f"{first}\n" + "   ".join(keys)

    def side_lines(self) -> dict[Tag, tuple[int, tuple[Move, ...]]]:
        """Those of the review that can be entered from here, each with the index of its fork."""
        found, line = self.found, self.lines[-1]
        if not found or (self.lines[1:] and not line.tag):
            return {}
        at, losing = line.fork if line.tag else self.at, found.analysis.losing_move
        lines = side_lines(found, at) if at < len(found.moves) else {}
        win = {Tag.WIN: (losing - 1, found.analysis.win)} if losing else {}
        return {tag: (at, moves) for tag, moves in lines.items()} | win

    def enter_side_line(self, tag: Tag, found: Review) -> None:
        (fork, moves), game = self.side_lines()[tag], self.lines[0].game
        seen = seen_cards(game) if found.analysis.is_veiled else {*PACK}
        part, start = known_part(game.steps[fork].position, moves, seen), game.start
        played = [*game.moves[:fork], *part]
        bare = Record(start.layout, start.variant, start.stock_rule, game.seed, played)
        self.lines[1:] = [line := _Line(Game.from_record(bare), fork)]
        line.tag, line.stop = tag, next(iter(moves[len(part) :]), None)
        self.at = fork + bool(part)

    def film(self, delay: float) -> None:
        for at in range(len(self.lines[0].steps)):
            time.sleep(delay if at else 0)
            self.at = at
            self.window.display.show(self.draw().lines)

    def enter(self, text: str) -> None:
        key = as_latin_keys(text.strip())
        action = _ACTIONS.get(key) or _ACTIONS.get(key.lower())
        if self.opener and self.review:
            action = {"tab": "slip", "": "try"}.get(key, action)
        if action == "out" and self.review and not self.opener:
            self.found = None
        elif action == "quit" or (action == "out" and not self.lines[1:]):
            self.is_over = True
        elif action:
            self.go(action)
        elif self.opener:
            self.is_over = True
            self.opener.enter(text)

    def click(self, pressed: Spot | None, released: Spot | None) -> bool:
        if released and released.moves_made is not None:
            self.at = released.moves_made
        return False

    def go(self, action: str) -> None:
        line, found = self.lines[-1], self.review
        last = len(line.steps) - 1
        first = min(line.fork + 1, last)
        goals = {"next": self.at + 1, "back": self.at - 1, "first": first, "last": last}
        if action == "out" or (action == "back" and self.at == first and self.lines[1:]):
            self.at = self.lines.pop().fork + (not line.tag)
        elif action in goals:
            self.at = max(first, min(last, goals[action]))
        elif self.found and (tag := _SIDE_LINES.get(action)) and tag in self.side_lines():
            self.enter_side_line(tag, self.found)
        elif action == "variation" and not line.tag:
            self.next_variation()
        elif action == "review" and not self.found:
            watch = partial(self.window.watch, _("Judging the moves..."))
            with self.window.busy():
                whole = review(game := self.lines[0].game, watch=watch)
            self.found = for_the_player(game, whole, self.window.display.look.reveal)
            self.lines[1:], self.at = [], review_panel.worst_move(self.found)
            self.window.drop_lines()
        elif action == "slip" and found:
            slips = [index for index, each in enumerate(found.moves) if each.kind]
            self.at = next((at for at in slips if at > self.at), [*slips, self.at][0])
        elif action == "try" and found and line.steps[self.at].position.legal_moves:
            drill = Drill(line.steps[self.at].position)
            self.window.open(DrillScreen(drill, self.window, move=self.at + 1))
        elif action == "play" and found and self.opener:
            self.is_over = True
            self.opener.act([Command("undo", str(last - self.at))] if last > self.at else [])

    def next_variation(self) -> None:
        """At a fork, `v` goes round its variations and back to the move that they replace."""
        index, number = self.at - 1, 0
        while number >= len(self.lines[-1].variations.get(index, ())):
            if self.lines[-1].fork != index or len(self.lines) == 1:
                return
            number = (self.lines.pop().number) + 1
        self.lines.append(_Line(self.lines[-1].game.branch(index, number), index, number))
