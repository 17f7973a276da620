"""The screen that steps through a side line: moves that were not played, such as a better plan."""

from notation import Card, Move
from notation.cards import PACK
from notation.language import _, as_sentence, shown
from notation.layout import Cards
from scorpion_cli.engine.notes import Tag
from scorpion_cli.engine.position import Step
from scorpion_cli.engine.spoilers import known_part
from scorpion_cli.render.side_lines import line_name, stops_before
from scorpion_cli.render.text import effects
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.fitting import board_frame
from scorpion_cli.terminal.frame import Frame
from scorpion_cli.terminal.keys import NAMED_KEYS, KeyAction, KeyHelp, action_of, help_for_steps
from scorpion_cli.terminal.screen import Screen
from scorpion_cli.terminal.side_lines import SideLines, letters_for, line_asked_for


class SideLineScreen(Screen):
    """Typed text that is none of this screen's keys closes it, and goes to its `opener`."""

    named_keys = NAMED_KEYS

    def __init__(
        self,
        opener: Screen,
        display: Display,
        title: str,
        lines: SideLines,
        tag: Tag,
        seen: set[Card] | None = None,
    ) -> None:
        """Show the line with this tag first.

        A line stops before it turns up an unknown card. If the cards that the player has `seen`
        are given, it also stops before it turns up a card that is not among them.
        """
        self.has_prompt = opener.has_prompt
        self._opener = opener
        self._display = display
        self._title = title
        self._lines = lines
        self._seen = seen or set(PACK)
        # This is the number of moves that are made on the board.
        self._at = 0
        self._show(tag)

    def draw(self) -> Frame:
        line = self._line
        words = self._moves_in_words()
        lit = line.lit
        if self._at == self._last and self._last < len(line.moves):
            not_shown = line.moves[self._last]
            words += "\n" + as_sentence(stops_before(not_shown))
            lit = self._card_and_place_of(not_shown) or lit
        message = self._display.wrapped(words.strip())
        if line.lesson:
            message += self._display.wrapped(as_sentence(line.lesson), "bold")
        return board_frame(self._display, self._heading(), self._steps[self._at], message, lit)

    def key_help(self) -> KeyHelp:
        steps = help_for_steps(self._display.is_dumb, can_leave=True, can_step=self._last > 0)
        return KeyHelp(steps, letters_for(self._lines.keys() - {self._tag}))

    def enter(self, text: str) -> None:
        action = action_of(text)
        match action:
            case KeyAction.NEXT:
                self._at = min(self._at + 1, self._last)
            case KeyAction.PREVIOUS if self._at > 0:
                self._at -= 1
            case KeyAction.FIRST:
                self._at = 0
            case KeyAction.LAST:
                self._at = self._last
            case KeyAction.PREVIOUS | KeyAction.LEAVE:
                self.is_over = True
            case KeyAction.QUIT:
                self._hand_back(text)
            case None if self.has_prompt:
                self._hand_back(text)
            case _:
                tag = line_asked_for(action, self._lines)
                if tag:
                    self._show(tag)

    @property
    def _last(self) -> int:
        """How many moves of the line can be shown."""
        return len(self._steps) - 1

    def _show(self, tag: Tag) -> None:
        """Go to a line, with its first move made."""
        line = self._lines[tag]
        self._tag = tag
        self._line = line
        self._steps = [Step(line.start)]
        for move in known_part(line.start, line.moves, self._seen):
            self._steps.append(self._steps[-1].position.play(move))
        self._at = min(1, self._last)

    def _hand_back(self, text: str) -> None:
        self.is_over = True
        self._opener.enter(text)

    def _heading(self) -> list[str]:
        name = line_name(self._tag)
        if self._last == 0:
            return [self._title, name]
        progress = _(
            "{name}, move {number} of {total}", name=name, number=self._at, total=self._last
        )
        return [self._title, progress]

    def _moves_in_words(self) -> str:
        """List the line's moves, with the last one made in brackets. A win is too long for that."""
        if self._tag is Tag.WIN:
            step = self._steps[self._at]
            return f"{shown(step.move)} {effects(step)}" if self._at else ""
        names = [shown(move) for move in self._line.moves[: self._last]]
        if self._at:
            names[self._at - 1] = f"[{names[self._at - 1]}]"
        return " ".join(names)

    def _card_and_place_of(self, move: Move) -> Cards:
        if not (move.card and move.column):
            return ()
        column = self._steps[self._at].position.columns[move.column - 1]
        return (move.card, *column[-1:])
