"""What the screens of a game and of an exercise share: a board, a prompt, and a message.

A typed line or a click becomes actions, which the session performs. The screen hears the session's
events, and turns them into the message under the board. The message has two parts: the answer to
the last line, and under it, in bold, the notices.
"""

from abc import abstractmethod
from collections.abc import Iterable
from contextlib import nullcontext

from notation import Card, Move, ScorpionError
from notation.language import _, as_sentence, shown
from notation.layout import Cards, all_cards
from notation.syntax.token_types import Command
from scorpion_cli.engine.position import Position
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Play
from scorpion_cli.play.question import as_answer
from scorpion_cli.play.session import Session
from scorpion_cli.prompt.commands import COMMANDS, offered_in, perform
from scorpion_cli.prompt.prompt import Prompt
from scorpion_cli.prompt.typed_line import read_typed
from scorpion_cli.render.error_text import error_at_a_prompt
from scorpion_cli.render.replies import reply
from scorpion_cli.terminal.clicks import PickUp, PutBack, meaning_of_click
from scorpion_cli.terminal.fitting import board_frame, fits_under_board, pages_of, why_too_small
from scorpion_cli.terminal.frame import Frame, Spot
from scorpion_cli.terminal.keys import ENTER, KeyHelp, Letters, action_of
from scorpion_cli.terminal.screen import Screen
from scorpion_cli.terminal.side_line_screen import SideLineScreen
from scorpion_cli.terminal.side_lines import SideLines, letters_for, line_asked_for
from scorpion_cli.terminal.window import Window


class SessionScreen(Screen, Prompt):
    """A subclass adds its heading, its keys, and what Enter does on an empty line."""

    is_terminal = True
    named_keys = ("left", "right", "escape")

    def __init__(self, session: Session, window: Window) -> None:
        self.session = session
        self.window = window
        self.display = window.display
        self.said = ""
        """The answer to the last line."""
        self.notices: list[str] = []
        """The refusals, warnings and remarks that stand under the answer."""
        self.lit: Cards = ()
        """The cards that the answer is about, which stand out on the board."""
        self.side_lines: SideLines = {}
        """The lines of moves that explain the answer, which the player can step through."""
        self.chosen: Move | None = None
        """The move that the arrow keys have come to, which Enter plays."""
        # A click has picked this card up, and the next click says where it goes.
        self._picked: Card | None = None
        # An answer that is too long to go under the board is shown alone, and this is its page.
        self._page: int | None = None

    @abstractmethod
    def heading(self) -> list[str]:
        """Give the parts of the line above the board, of which the first is its title."""

    @abstractmethod
    def usual_keys(self) -> str:
        """Give the help above the prompt, for when no move is chosen and no page is shown."""

    @abstractmethod
    def go_on(self) -> None:
        """Do what Enter does on an empty line."""

    @property
    def width(self) -> int:
        return self.display.width

    def answer(self, words: str) -> None:
        self.said = words

    def show_board(self) -> None:
        """Do nothing, since the board is always in sight."""

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Undone() | events.Restarted():
                self.said = as_sentence(reply(event))
            case _:
                self.said = reply(event) or self.said

    def enter(self, text: str) -> None:
        tag = line_asked_for(action_of(text), self.side_lines)
        if text in ("left", "right"):
            self._choose_another_move(forwards=text == "right")
        elif text == "escape":
            self.chosen = None
        elif tag:
            title = self.heading()[0]
            self.window.open(SideLineScreen(self, self.display, title, self.side_lines, tag))
        elif text.strip():
            # A paste may hold several lines. Each is read only once those before it are played.
            self.act(action for line in text.splitlines() for action in self.read(line))
        elif self._page is not None:
            self._turn_page(self._page)
        elif self.chosen is not None:
            self.act([Play(self.chosen)])
        else:
            self.go_on()
        if self.session.is_over:
            self.is_over = True

    def click(self, pressed: Spot | None, released: Spot | None) -> bool:
        picked = self._picked
        self._picked = None
        self.chosen = None
        if self._page is not None:
            self.enter(ENTER)
            return True
        if pressed is None or released is None or self.session.question:
            return False
        before = self.session.game.position
        meaning = meaning_of_click(pressed, released, picked, before)
        if isinstance(meaning, PickUp):
            self._picked = meaning.card
            self.notices = []
            self.said = _("{card} is picked up: click the column for it.", card=meaning.card)
        elif isinstance(meaning, PutBack):
            self.said = ""
        elif meaning is not None:
            self.act([meaning])
        return self.session.game.position != before

    def read(self, line: str) -> list[Action]:
        try:
            return read_typed(line, self.session.game.position)
        except ScorpionError as error:
            if self.session.question:
                raise as_answer(error) from None
            raise

    def act(self, actions: Iterable[Action]) -> None:
        """Perform the actions of one line. A refusal is shown, and drops the rest of them."""
        self.clear()
        try:
            for action in actions:
                is_slow = isinstance(action, Command) and COMMANDS[action.name].is_slow
                with self.window.busy() if is_slow else nullcontext():
                    if not self.session.is_over:
                        self.do(action)
        except ScorpionError as error:
            self.said = ""
            self.notices.insert(0, error_at_a_prompt(error))
        if not self.session.is_over:
            self.finish_answer()

    def clear(self) -> None:
        """Forget the message, and all else that lasts only until the next line."""
        self.said = ""
        self.notices = []
        self.lit = ()
        self.chosen = None
        self._picked = None
        self._page = None

    def do(self, action: Action) -> None:
        perform(self, action)

    def finish_answer(self) -> None:
        """Show a long answer a page at a time. A subclass first adds its own notices."""
        has_a_board = not why_too_small(self.display, self.session.game.position)
        if has_a_board and not fits_under_board(self.display, self.said):
            self._page = 0

    def draw(self) -> Frame:
        display = self.display
        if self._page is not None:
            pages = pages_of(display, self.said)
            # The window may have grown since the page was turned, and so have fewer pages.
            return Frame(pages[min(self._page, len(pages) - 1)], [])
        message = display.wrapped(self.said) + display.wrapped("\n".join(self.notices), "bold")
        lit = (self._picked,) if self._picked else self.lit
        step = self.session.game.last_step
        return board_frame(display, self.heading(), step, message, lit, self.chosen)

    def letters(self) -> Letters:
        """Give the single letters that work now."""
        return letters_for(self.side_lines)

    def key_help(self) -> KeyHelp:
        if self.chosen is not None:
            return KeyHelp(
                _("Enter plays {move}.   Left, Right: another move   Esc: none", move=self.chosen)
            )
        if self._page is None:
            return KeyHelp(self.usual_keys(), self.letters() or None)
        if self._is_last_page(self._page):
            return KeyHelp(_("Press Enter for the board."))
        return KeyHelp(_("Press Enter for more."))

    def completions(self, is_empty: bool) -> list[str]:
        if self.session.question:
            # Wrapped in a `Move`, a card is written as it is typed: `9h`, and not `9♥`.
            return [shown(Move(card)) for card in self.session.question.cards]
        words = [shown(move) for move in self.session.game.position.legal_moves]
        # On an empty line Tab goes round the moves alone.
        if is_empty and words:
            return words
        for command in offered_in(self.session):
            words += [command.shown_name, command.name]
        return list(dict.fromkeys(words))

    def _is_last_page(self, page: int) -> bool:
        return page + 1 >= len(pages_of(self.display, self.said))

    def _turn_page(self, page: int) -> None:
        if self._is_last_page(page):
            self._page = None
            self.said = ""
        else:
            self._page = page + 1

    def _choose_another_move(self, forwards: bool) -> None:
        """Go one step round the legal moves, in the order of their cards on the board."""
        game = self.session.game
        moves = _moves_from_left_to_right(game.position)
        if not moves or game.has_resigned or self.session.question or self._page is not None:
            return
        if not forwards:
            moves.reverse()
        index = 0 if self.chosen is None else moves.index(self.chosen) + 1
        self.chosen = moves[index % len(moves)]
        self._picked = None


def _moves_from_left_to_right(position: Position) -> list[Move]:
    """Give the legal moves, with those that play or deal the stock's cards last."""
    cards = all_cards(position.layout)
    places: dict[Card | None, int] = {card: place for place, card in enumerate(cards)}
    return sorted(position.legal_moves, key=lambda move: places.get(move.card, len(cards)))
