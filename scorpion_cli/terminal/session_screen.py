"""A session on a terminal: what each line, click and drag does, in a game or an exercise."""

from abc import abstractmethod
from collections.abc import Iterable
from contextlib import nullcontext

from notation import Card, Move, ScorpionError
from notation.language import _, as_sentence, shown
from notation.layout import all_cards
from notation.moves import DEAL
from notation.syntax.tokens import Command
from scorpion_cli.engine.position import Position, landings
from scorpion_cli.engine.tags import Tag
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Play
from scorpion_cli.play.question import as_answer
from scorpion_cli.play.session import Session
from scorpion_cli.prompt.commands import COMMANDS, offered_in, perform
from scorpion_cli.prompt.prompt import Prompt
from scorpion_cli.prompt.reading import read_typed
from scorpion_cli.render.replies import reply
from scorpion_cli.render.text import error_at_a_prompt
from scorpion_cli.terminal.frame import Frame, Spot
from scorpion_cli.terminal.side_lines import TAGS, LineScreen, SideLine, action_of, offers
from scorpion_cli.terminal.window import Screen, Window


class SessionScreen(Screen, Prompt):
    """What a game and a drill share. Each adds its heading, its keys and what Enter does."""

    is_terminal = True
    named_keys = ("left", "right", "escape")

    def __init__(self, session: Session, window: Window) -> None:
        self.session, self.window, self.display = session, window, window.display
        self.said = ""  # the answer to the last line
        self.notices: list[str] = []  # refusals, warnings and remarks, in bold under the answer
        self.lit: tuple[Card, ...] = ()  # the cards that the answer is about
        self.page: int | None = None  # of an answer too long to go under the board
        self.picked: Card | None = None
        self.chosen: Move | None = None
        """The move that the arrow keys have come to, which Enter plays."""
        self.side_lines: dict[Tag, SideLine] = {}  # of the slip that the answer is about

    @abstractmethod
    def heading(self) -> list[str]: ...

    @abstractmethod
    def usual_keys(self) -> str: ...

    @abstractmethod
    def go_on(self) -> None:
        """Enter was pressed on an empty line."""

    @property
    def width(self) -> int:
        return self.display.console.width

    def answer(self, words: str) -> None:
        self.said = words

    def show_board(self) -> None:
        """The board is always in sight."""

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Undone() | events.Restarted():
                self.said = as_sentence(reply(event))
            case _:
                self.said = reply(event) or self.said

    def enter(self, text: str) -> None:
        tag = TAGS.get(action_of(text) or "")
        if text in ("left", "right"):
            self.choose_another(step=1 if text == "right" else -1)
        elif text == "escape":
            self.chosen = None
        elif tag and tag in self.side_lines:
            self.window.open(LineScreen(self, self.window, self.heading()[0], self.side_lines, tag))
        elif text.strip():  # a paste may hold several lines
            self.act(action for line in text.splitlines() for action in self.read(line))
        elif self.page is not None:
            self.page += 1
            if self.page >= len(self.display.pages(self.said)):
                self.page, self.said = None, ""
        elif self.chosen is not None:
            self.act([Play(self.chosen)])
        else:
            self.go_on()
        self.is_over |= self.session.is_over

    def choose_another(self, step: int) -> None:
        """Go one step round the legal moves, which are in the order of their cards on the board."""
        game = self.session.game
        moves = _from_left_to_right(game.position)
        if not moves or game.has_resigned or self.session.question or self.page is not None:
            return
        self.picked = None
        if self.chosen is None:
            self.chosen = moves[0 if step > 0 else -1]
        else:
            self.chosen = moves[(moves.index(self.chosen) + step) % len(moves)]

    def read(self, line: str) -> list[Action]:
        try:
            return read_typed(line, self.session.game.position)
        except ScorpionError as error:
            raise as_answer(error) if self.session.question else error from None

    def click(self, pressed: Spot | None, released: Spot | None) -> bool:
        picked, self.picked = self.picked, None
        self.chosen = None
        card, position = pressed and pressed.card, self.session.game.position
        if self.page is not None:
            self.enter("")
            return True
        if pressed is None or released is None or self.session.question:
            return False
        if pressed != released:  # a drag, which plays the card dragged or none
            if not (card and released.column) or released.column == pressed.column:
                return False
            self.act([Play(Move(card, released.column))])
        elif picked and card is picked:
            self.said = ""
            return False
        elif picked and pressed.column:
            self.act([Play(Move(picked, pressed.column))])
        elif pressed.is_stock or pressed.is_fold:
            self.act([Play(DEAL) if pressed.is_stock else Command("open", str(pressed.column))])
        elif card and len(_places_for(card, position)) > 1:
            self.picked, self.notices = card, []
            self.said = _("{card} is picked up: click the column for it.", card=card)
        elif card:
            self.act([Play(Move(card))])
        return position != self.session.game.position

    def act(self, actions: Iterable[Action]) -> None:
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
            self.remark()

    def clear(self) -> None:
        self.said, self.notices, self.lit, self.page, self.picked = "", [], (), None, None
        self.chosen = None

    def do(self, action: Action) -> None:
        perform(self, action)

    def remark(self) -> None:
        """After a line: add what the player should know, and page an answer that is long."""
        display = self.display
        has_a_board = not display.why_too_small(self.session.game.position)
        if has_a_board and not display.fits_under_board(display.wrapped(self.said)):
            self.page = 0

    def draw(self) -> Frame:
        display = self.display
        if self.page is not None:
            pages = display.pages(self.said)
            return Frame(pages[min(self.page, len(pages) - 1)], [])
        message = display.wrapped(self.said) + display.wrapped("\n".join(self.notices), "bold")
        lit = (self.picked,) if self.picked else self.lit
        step = self.session.game.last_step
        return display.frame(self.heading(), step, message, lit, self.chosen)

    def letter_keys(self) -> list[str]:
        """Give the letters that work now. They stand in the prompt while it is empty."""
        return offers(self.side_lines)

    def keys(self) -> str:
        if self.chosen is not None:
            return _(
                "Enter plays {move}.   Left, Right: another move   Esc: none", move=self.chosen
            )
        if self.page is None:
            return "\n".join([self.usual_keys(), "   ".join(self.letter_keys())]).strip()
        is_last = self.page + 1 >= len(self.display.pages(self.said))
        return _("Press Enter for the board.") if is_last else _("Press Enter for more.")

    def completions(self, is_empty: bool) -> list[str]:
        if self.session.question:
            return list(map(as_typed, self.session.question.cards))
        # On an empty line Tab goes round the moves alone.
        legal = self.session.game.position.legal_moves
        commands = offered_in(self.session)
        names = [name for each in commands for name in (each.shown_name, each.name)]
        return list(dict.fromkeys(map(shown, legal if is_empty and legal else [*legal, *names])))


def as_typed(card: Card) -> str:
    """Tab must offer a card as it is typed, and not as a sentence shows it."""
    return shown(Move(card))


def _from_left_to_right(position: Position) -> list[Move]:
    """Give the legal moves, with those of the reserve and the deal last."""
    cards = all_cards(position.layout)
    places: dict[Card | None, int] = {card: place for place, card in enumerate(cards)}
    return sorted(position.legal_moves, key=lambda move: places.get(move.card, len(cards)))


def _places_for(card: Card, position: Position) -> list[Move]:
    """A card's moves. Empty columns count as one, unless the stock will land on them."""
    moves = [move for move in position.legal_moves if move.card is card]
    empty = [number for number, cards in enumerate(position.columns, 1) if not cards]
    alike = [move for move in moves if move.column in empty and move.column > landings(position)]
    return [move for move in moves if move not in alike[1:]]
