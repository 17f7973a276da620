"""The viewer, which shows a game one position at a time, with its variations or its review.

It opens in two ways. `replay --step` opens it alone, and each key then acts at once. The command
`review` opens it above a game, which is then its opener. There it keeps the prompt, since a letter
may be the start of a command, and text that is none of the viewer's keys goes back to the game.

A slip is a move that the review finds clearly worse than the best, and only such a move has a
`kind`. A side line is moves that were not played and that explain a slip or a loss.
"""

import time
from functools import partial

from notation.language import _
from notation.syntax.token_types import Command
from notation.writing.board import deal_name, score_line
from scorpion_cli.advice.findings import Review
from scorpion_cli.advice.review import for_the_player, review
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.notes import Tag
from scorpion_cli.engine.reviews import as_shown
from scorpion_cli.engine.spoilers import seen_cards
from scorpion_cli.play.drill import Drill
from scorpion_cli.play.exercises import Exercise
from scorpion_cli.terminal.exercise_screen import AnotherTryScreen
from scorpion_cli.terminal.fitting import board_frame
from scorpion_cli.terminal.frame import Frame, Spot
from scorpion_cli.terminal.keys import (
    ENTER,
    GAP,
    NAMED_KEYS,
    KeyAction,
    KeyHelp,
    Letters,
    action_of,
    help_for_steps,
)
from scorpion_cli.terminal.review_panel import review_panel
from scorpion_cli.terminal.review_summary import worst_move
from scorpion_cli.terminal.screen import Screen
from scorpion_cli.terminal.session_screen import SessionScreen
from scorpion_cli.terminal.side_line_screen import SideLineScreen
from scorpion_cli.terminal.side_lines import (
    SideLine,
    SideLines,
    letters_for,
    line_asked_for,
    lines_of,
)
from scorpion_cli.terminal.viewed_line import ViewedLine
from scorpion_cli.terminal.window import Window

# A letter needs Enter at a prompt, so there the commonest actions have keys that act at once.
_KEYS_OF_A_REVIEW_AT_A_PROMPT = {"tab": KeyAction.NEXT_SLIP, ENTER: KeyAction.TRY_AGAIN}
# If the prompt's line has no room to list all the letter keys, this many move to the line above.
_LETTERS_MOVED_UP = 2


class Viewer(Screen):
    named_keys = NAMED_KEYS

    def __init__(
        self,
        game: Game,
        window: Window,
        found: Review | None = None,
        opener: SessionScreen | None = None,
        at: int = 0,
    ) -> None:
        """Open after `at` moves. If the game's review is given, open before its worst move."""
        self.has_prompt = opener is not None
        self._window = window
        self._display = window.display
        self._opener = opener
        self._review = found
        self._main_line = ViewedLine(game.with_line(as_shown(game.line)))
        # These are the variations that have been entered, each from the one before it.
        self._variations: list[ViewedLine] = []
        # This is the number of moves that are made on the board.
        self._at = worst_move(found) if found else at

    def film(self, delay: float) -> None:
        """Show each position of the main line in turn, `delay` seconds apart."""
        for at in range(len(self._main_line.steps)):
            if at:
                time.sleep(delay)
            self._at = at
            self._display.show(self.draw().lines)

    def draw(self) -> Frame:
        display = self._display
        step = self._line.steps[self._at]
        if not self._shown_review:
            message = display.wrapped(self._line.words_after(self._at))
            return board_frame(display, self._heading(), step, message)
        panel = review_panel(self._shown_review, self._at, display)
        frame = board_frame(display, self._heading(), step, panel.lines, panel.lit)
        for index, line in enumerate(frame.lines):
            if line is panel.lines[0]:
                return Frame(frame.lines, [bar._replace(line=index) for bar in panel.bars])
        # A window that is too small shows no graph to click on.
        return Frame(frame.lines, [])

    def key_help(self) -> KeyHelp:
        first_line = self._help_above_the_prompt()
        letters = self._letters()
        if len(GAP.join(letters.values())) >= self._display.width:
            for letter in list(letters)[-_LETTERS_MOVED_UP:]:
                first_line += GAP + letters.pop(letter)
        return KeyHelp(first_line, letters)

    def click(self, pressed: Spot | None, released: Spot | None) -> bool:
        if released and released.moves_made is not None:
            self._at = released.moves_made
        return False

    def enter(self, text: str) -> None:
        action = action_of(text)
        found = self._shown_review
        if found and self._opener:
            action = _KEYS_OF_A_REVIEW_AT_A_PROMPT.get(text.strip(), action)
        tag = line_asked_for(action, self._side_lines())
        if found and tag:
            self._open_side_line(found, tag)
        elif action:
            self._do(action)
        elif self._opener:
            self.is_over = True
            self._opener.enter(text)

    @property
    def _line(self) -> ViewedLine:
        """The line that is shown."""
        return self._variations[-1] if self._variations else self._main_line

    @property
    def _shown_review(self) -> Review | None:
        """A review judges the main line alone, so it is not shown inside a variation."""
        return None if self._variations else self._review

    def _heading(self) -> list[str]:
        line = self._line
        if line.is_a_variation:
            progress = _("variation, move {number} of {total}", number=self._at, total=line.last)
        else:
            progress = _("move {number} of {total}", number=self._at, total=line.last)
        return [deal_name(line.game.seed), progress, score_line(line.steps[self._at].position)]

    def _help_above_the_prompt(self) -> str:
        found = self._shown_review
        is_dumb = self._display.is_dumb
        parts = []
        if found and self._opener:
            if found.slips:
                parts.append(_("s: next slip") if is_dumb else _("Tab: next slip"))
            parts.append(_("Enter: try again"))
        can_leave = bool(self._opener or self._review or self._variations)
        parts.append(help_for_steps(is_dumb, can_leave))
        return GAP.join(parts)

    def _letters(self) -> Letters:
        letters = {}
        if self._variations:
            letters["v"] = _("v: another variation")
        elif not self._review:
            letters["r"] = _("r: review")
        elif self._opener:
            letters |= letters_for(self._side_lines())
            letters["c"] = _("c: play on")
        else:
            if self._review.slips:
                letters["s"] = _("s: next slip")
            letters |= letters_for(self._side_lines())
            letters["t"] = _("t: try again")
        if not self._opener:
            letters["q"] = _("q: quit")
        return letters

    def _side_lines(self) -> SideLines:
        """Give the side lines of the next move if that is a slip, and the win that was lost."""
        found = self._shown_review
        if not found:
            return {}
        steps = self._main_line.steps
        lines = {}
        if self._at < len(found.moves) and found.moves[self._at].kind:
            lines = lines_of(steps[self._at].position, found.moves[self._at])
        losing_move = found.analysis.losing_move
        if losing_move:
            start = steps[losing_move - 1].position
            lines[Tag.WIN] = SideLine(start, found.analysis.win, found.why_not_the_best)
        return lines

    def _open_side_line(self, found: Review, tag: Tag) -> None:
        game = self._main_line.game
        # A veiled review must show no card that the game has not turned up.
        seen = seen_cards(game) if found.analysis.is_veiled else None
        title = deal_name(game.seed)
        self._window.open(SideLineScreen(self, self._display, title, self._side_lines(), tag, seen))

    def _do(self, action: KeyAction) -> None:
        """Do what a key asks for, or nothing if it has no meaning just now."""
        handlers = {
            KeyAction.NEXT: lambda: self._go_to(self._at + 1),
            KeyAction.PREVIOUS: self._step_back,
            KeyAction.FIRST: lambda: self._go_to(self._line.first),
            KeyAction.LAST: lambda: self._go_to(self._line.last),
            KeyAction.LEAVE: self._leave,
            KeyAction.QUIT: self._close,
            KeyAction.REVIEW: self._start_review,
            KeyAction.NEXT_SLIP: self._go_to_next_slip,
            KeyAction.TRY_AGAIN: self._try_again,
            KeyAction.PLAY_ON: self._play_on,
            KeyAction.SHOW_VARIATION: self._go_to_next_variation,
        }
        if action in handlers:
            handlers[action]()

    def _go_to(self, moves_made: int) -> None:
        self._at = max(self._line.first, min(moves_made, self._line.last))

    def _step_back(self) -> None:
        if self._variations and self._at == self._line.first:
            self._leave()
        else:
            self._go_to(self._at - 1)

    def _leave(self) -> None:
        if self._variations:
            left = self._variations.pop()
            self._at = left.fork + 1
        elif self._review and not self._opener:
            self._review = None
        else:
            self._close()

    def _close(self) -> None:
        self.is_over = True

    def _start_review(self) -> None:
        if self._review:
            return
        game = self._main_line.game
        watch = partial(self._window.watch, _("Judging the moves..."))
        with self._window.busy():
            whole = review(game, watch=watch)
        self._review = for_the_player(game, whole, self._display.look.reveal)
        self._variations = []
        self._at = worst_move(self._review)
        self._window.drop_waiting_lines()

    def _go_to_next_slip(self) -> None:
        """Go to the next slip, or from the last one to the first."""
        found = self._shown_review
        if not found:
            return
        slips = [index for index, judged in enumerate(found.moves) if judged.kind]
        later = [index for index in slips if index > self._at]
        if later:
            self._at = later[0]
        elif slips:
            self._at = slips[0]

    def _try_again(self) -> None:
        position = self._line.steps[self._at].position
        if self._shown_review and position.legal_moves:
            drill = Drill(Exercise(position))
            screen = AnotherTryScreen(drill, self._window, move_number=self._at + 1)
            drill.open([screen.hear])
            self._window.open(screen)

    def _play_on(self) -> None:
        if self._shown_review and self._opener:
            self._close()
            later_moves = self._line.last - self._at
            self._opener.act([Command("undo", str(later_moves))] if later_moves else [])

    def _go_to_next_variation(self) -> None:
        """Go round the variations of the last move made, and back to the move that they replace."""
        index = self._at - 1
        number = 0
        while number >= len(self._line.variations_at(index)):
            if not self._variations or self._line.fork != index:
                return
            # The last move made is the first of a variation, so the turn passes to the next one.
            left = self._variations.pop()
            number = left.number + 1
        self._variations.append(self._line.variation(index, number))
