"""A game one position at a time, by key or like a film, and its review."""

import time
from functools import partial

from notation.language import _, one_of
from notation.record import without_outcome
from notation.syntax.escapes import visible
from notation.syntax.tokens import Command
from notation.writing.board import deal_name, score_line
from scorpion_cli.advice.review import Review, for_the_player, review
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import seen_cards
from scorpion_cli.engine.reviews import as_shown
from scorpion_cli.engine.tags import Note, Tag
from scorpion_cli.engine.tree import Line
from scorpion_cli.play.drill import Drill
from scorpion_cli.play.exercises import Exercise
from scorpion_cli.render import text
from scorpion_cli.render.game_list import ending_line
from scorpion_cli.terminal import review_panel
from scorpion_cli.terminal.exercise_screen import AnotherTryScreen
from scorpion_cli.terminal.frame import Frame, Spot
from scorpion_cli.terminal.session_screen import SessionScreen
from scorpion_cli.terminal.side_lines import (
    TAGS,
    LineScreen,
    SideLine,
    action_of,
    lines_of,
    offers,
    step_keys,
)
from scorpion_cli.terminal.window import NAMED_KEYS, Screen, Window


class _Line:
    """The main line, or a variation with the moves that lead to it."""

    def __init__(self, game: Game, fork: int = -1, number: int = 0) -> None:
        """The game's line must be one that may be shown."""
        self.game = game
        self.steps = game.steps
        self.fork = fork
        """The index of the move at which it leaves the line above it."""
        self.number = number
        """Which of the variations of that move it is."""

    def variations_at(self, index: int) -> list[Line]:
        nodes = self.game.line.nodes
        return nodes[index].variations if 0 <= index < len(nodes) else []

    def notes_after(self, moves_made: int) -> list[Note]:
        line = self.game.line
        is_start = moves_made == 0
        comments = line.comments_before_its_moves() if is_start else line.after(moves_made).comments
        return text.worded_notes(comments)

    def along(self, index: int, number: int) -> "_Line":
        line = self.game.line.along(index, self.variations_at(index)[number])
        game = self.game.with_line(line)
        game.header = without_outcome(game.header)
        return _Line(game, index, number)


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
        self.lines = [_Line(game.with_line(as_shown(game.line)))]  # the last is the one shown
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
        if len(self.lines) > 1:
            place = _("variation, move {number} of {total}", number=at, total=last)
        heading = [deal_name(line.game.seed), place, score_line(step.position)]
        if not self.review:
            return display.frame(heading, step, display.wrapped("\n".join(self.words())))
        panel = review_panel.panel(self.review, at, display)
        frame = display.frame(heading, step, panel.lines, panel.lit)
        # A window that is too small shows no panel.
        graph_lines = [index for index, line in enumerate(frame.lines) if line is panel.lines[0]]
        bars = [bar._replace(line=index) for index in graph_lines for bar in panel.bars]
        return Frame(frame.lines, bars)

    def words(self) -> list[str]:
        line, at = self.lines[-1], self.at
        step, last = line.steps[at], len(line.steps) - 1
        said = [_("The start.")]
        if at:
            said = [f"{text.marked_move(line.game.line.nodes[at - 1])} {text.effects(step)}"]
        if at == last and (len(self.lines) == 1 or line.game.is_finished):
            said.append(ending_line(line.game))
        if others := [text.marked_move(each.nodes[0]) for each in line.variations_at(at - 1)]:
            said.append(_("In its place: {moves}. Press v to see that.", moves=one_of(others)))
        # Of the comments with tags one is shown: all of them would squeeze the board.
        every_note = line.notes_after(at)
        ours = sorted((n for n in every_note if n.tags), key=lambda n: Tag.LESSON not in n.tags)
        notes = [note for note in every_note if not note.tags] + ours[:1]
        return said + [f"# {visible(note.words)}" for note in notes]

    def keys(self) -> str:
        found, is_dumb = self.review, self.window.display.is_dumb
        first = step_keys(is_dumb, can_leave=bool(self.opener or self.found or self.lines[1:]))
        if found and self.opener:
            slip = _("s: next slip") if is_dumb else _("Tab: next slip")
            first = "   ".join([slip] * bool(found.slips) + [_("Enter: try again"), first])
        offered = {
            _("r: review"): not (self.found or self.lines[1:]),
            _("v: another variation"): self.lines[1:],
            _("s: next slip"): found and found.slips and not self.opener,
            **dict.fromkeys(offers(self.side_lines()), True),
            _("t: try again"): found and not self.opener,
            _("c: play on"): found and self.opener,
            _("q: quit"): not self.opener,
        }
        keys = [words for words, works in offered.items() if works]
        if len("   ".join(keys)) >= self.window.display.console.width:
            first, keys = "   ".join([first, *keys[-2:]]), keys[:-2]
        return f"{first}\n" + "   ".join(keys)

    def side_lines(self) -> dict[Tag, SideLine]:
        """Those of the review that can be entered from here."""
        if not (found := self.review):
            return {}
        steps, losing = self.lines[0].steps, found.analysis.losing_move
        is_slip = self.at < len(found.moves) and found.moves[self.at].kind
        lines = lines_of(steps[self.at].position, found.moves[self.at]) if is_slip else {}
        if losing:
            start = steps[losing - 1].position
            lines[Tag.WIN] = SideLine(start, found.analysis.win, found.why_not_the_best)
        return lines

    def film(self, delay: float) -> None:
        for at in range(len(self.lines[0].steps)):
            time.sleep(delay if at else 0)
            self.at = at
            self.window.display.show(self.draw().lines)

    def enter(self, text: str) -> None:
        action = action_of(text)
        if self.opener and self.review:
            action = {"tab": "slip", "": "try"}.get(text.strip(), action)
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
            self.at = self.lines.pop().fork + 1
        elif action in goals:
            self.at = max(first, min(last, goals[action]))
        elif found and action in TAGS and TAGS[action] in (lines := self.side_lines()):
            seen = seen_cards(line.game) if found.analysis.is_veiled else None
            title = deal_name(line.game.seed)
            self.window.open(LineScreen(self, self.window, title, lines, TAGS[action], seen))
        elif action == "variation":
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
            drill = Drill(Exercise(line.steps[self.at].position))
            screen = AnotherTryScreen(drill, self.window, move_number=self.at + 1)
            drill.open([screen.hear])
            self.window.open(screen)
        elif action == "play" and found and self.opener:
            self.is_over = True
            self.opener.act([Command("undo", str(last - self.at))] if last > self.at else [])

    def next_variation(self) -> None:
        """At a fork, `v` goes round its variations and back to the move that they replace."""
        index, number = self.at - 1, 0
        while number >= len(self.lines[-1].variations_at(index)):
            if self.lines[-1].fork != index or len(self.lines) == 1:
                return
            number = (self.lines.pop().number) + 1
        self.lines.append(self.lines[-1].along(index, number))
