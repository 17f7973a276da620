"""The coach: a session for a game with real cards. The player names each card as it turns up.

A card that is not known yet is written `??`. A move that would turn one up waits for its name:

    > 9h-1
    Which card did 9h-1 turn up in column 3?
    > 5c

The 5c then takes the place of that `??` in the game's start, and the move is made.
"""

import re
from collections.abc import Container

from notation import Card, Record, ScorpionError, UnknownCardError
from notation.cards import PACK, read_cell
from notation.exceptions import bad_command
from notation.free_keys import without_outcome
from notation.language import _
from notation.layout import all_cards, renamed
from scorpion_cli.engine.correcting import replace_start, swap_cards
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.reviews import without_review_keys
from scorpion_cli.engine.unknown_cards import with_only
from scorpion_cli.play import events
from scorpion_cli.play.actions import Play
from scorpion_cli.play.question import Question, Told
from scorpion_cli.play.session import Mode, Opening, Session, Settings


class Coach(Session):
    mode = Mode.COACH

    def __init__(
        self, game: Game, settings: Settings | None = None, opening: Opening | None = None
    ) -> None:
        super().__init__(game, settings, opening)
        # These cards were told in this session, so `undo` may forget them again.
        self._told_cards: set[Card] = set()

    def play(self, play: Play) -> None:
        """Make a move, or take the card that answers the question."""
        self._refuse_after_resigning()
        told = Told(self.game.position, self.game.start.layout)
        if self.question:
            told = self.question.answered(play.move)
            play = self.question.play
            self.question = None
        try:
            step = told.position.play(play.move)
        except UnknownCardError as unknown:
            self.question = Question(play, told, unknown.column)
            self._tell(events.CardWanted(self.game, self.number, unknown.column))
            return
        node = self._admitted(play, step)
        if told.start != self.game.start.layout:
            known_before = set(all_cards(self.game.start.layout))
            self._told_cards |= set(all_cards(told.start)) - known_before
            replace_start(self.game, told.start)
        self._make_move(node, step)

    def undo(self, count: int) -> None:
        if self.question:
            self.question = None
            self._tell(events.QuestionDropped(self.game, self.number))
        else:
            super().undo(count)

    def fix(self, text: str) -> None:
        """Correct a mistyped card. The text names it as it was entered, and then the real one.

        If the moves so far are not legal with the real card, a new game starts from the table as
        it now stands.
        """
        game = self.game
        now = self.question.told.position if self.question else game.position
        entered, real = cards_to_fix(text, all_cards(now.layout), now.completed)
        names = {entered: real, real: entered}
        event: events.Event
        try:
            swap_cards(game, entered, real)
        except ScorpionError:
            self._change_game(_from_corrected_table(game, names))
            event = events.Opened(self.game, self.number, game, correction=(entered, real))
        else:
            self._told_cards = {names.get(card, card) for card in self._told_cards}
            self._scorecard.go_on()
            self._begin_try()
            self._scorecard.note_any_end()
            event = events.Corrected(game, self.number, entered, real)
        is_new_game = self.game is not game
        if self.question:
            self.question = self.question.corrected(names, is_new_game)
        self._tell(event)
        if is_new_game:
            self._count_help_from_the_start()

    def _change_game(self, game: Game) -> None:
        super()._change_game(game)
        self._told_cards = set()

    def _take_back(self, count: int) -> None:
        """Undo moves, and make the cards that they turned up `??` again.

        Only cards that were told in this session are forgotten, since another line of moves in the
        game's record may need the others.
        """
        game = self.game
        game.undo(count)
        if not self._told_cards:
            return
        still_turned_up = {card for step in game.steps for card in step.turned_up}
        forgotten = self._told_cards - still_turned_up
        if forgotten:
            self._told_cards -= forgotten
            replace_start(game, with_only(game.start.layout, set(PACK) - forgotten))


def _from_corrected_table(game: Game, names: dict[Card, Card]) -> Game:
    """Give a further game, for when the moves so far are not legal with the corrected cards."""
    position = game.position
    header = without_review_keys(without_outcome(game.header))
    table = renamed(position.layout, names)
    try:
        return Game(Record(table, position.variant, position.stock_rule, header=header))
    except ScorpionError as error:
        # The corrected table would turn up a card that is not known.
        raise bad_command(error.message) from None


def cards_to_fix(text: str, entered: list[Card], finished: Container[str]) -> tuple[Card, Card]:
    """Read the two cards after `fix`: the one that was entered, and then the real one.

    `entered` has the cards on the table, and `finished` the suits whose runs are complete.
    """
    words = [word for word in re.findall(r"[^\s,>-]+", text) if word not in ("to", "на")]
    cells = [read_cell(word) for word in words]
    # `??` has the rank 0, and is left out.
    cards = [cell.card for cell in cells if cell and cell.card.rank]
    if len(words) != 2 or len(set(cards)) != 2:
        advice = _("name the card as it was entered and then the real one, as in fix 9c 9d")
        raise bad_command(_("fix needs two different cards"), advice)
    for card in cards:
        if card.suit in finished and card not in entered:
            raise bad_command(_("{card} has left the table, so it cannot be changed", card=card))
    if cards[0] not in entered:
        raise bad_command(_("{card} was never entered", card=cards[0]))
    return cards[0], cards[1]
