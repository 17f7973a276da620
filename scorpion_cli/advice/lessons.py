"""What a slip teaches: what it shuts off in the guesses that only the best move wins."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from notation import Card, Move
from notation.cards import PACK, UNKNOWN
from notation.language import _, all_of
from notation.layout import all_cards, locate
from scorpion_cli.advice.move_effects import card_under
from scorpion_cli.engine.hidden import unseen_cards, with_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.obstacles import Block, Obstacle, find_obstacle
from scorpion_cli.solver.solution import some_win

GUESSES_FOR_A_LESSON = 30
_MAX_NODES = 3000  # for a win that the sample has found already
_MOST_CARRIERS = 2  # so that a lesson names no more than four cards beside the two moves'


class SlipKind(StrEnum):
    """What was wrong with a move that earned `?!`, `?` or `??`. It equals its name."""

    EARLY_BUILD = "early-build"
    WRONG_CARD = "wrong-card"
    EARLY_LIFT = "early-lift"
    EARLY_DEAL = "early-deal"

    @classmethod
    def of(cls, view: Position, slip: Move, best: Move) -> "SlipKind":
        if slip.column is None:
            return cls.EARLY_DEAL
        if view.columns[slip.column - 1]:
            return cls.EARLY_BUILD
        is_rival = best.column and not view.columns[best.column - 1] and best.card is not slip.card
        return cls.WRONG_CARD if is_rival else cls.EARLY_LIFT


class Claim(NamedTuple):
    """What an obstacle is, as far as it is the same in many guesses."""

    block: Block
    card: Card  # `??` for any hidden card
    carriers: tuple[Card, ...] = ()  # left out where they are many, or differ between guesses

    def worded(self, view: Position, slip: Move) -> str:
        """It rests on what can be seen on the board, wherever it can."""
        after = _after(view, slip)
        if self.block is Block.NO_COLUMN:
            # Where the board still shows an empty column, "none is free" would be false.
            lack = (
                _("after {slip} none is free", slip=slip)
                if all(after.columns)
                else _("after {slip} other cards take the columns first", slip=slip)
            )
            return _("{need}, and {lack}", need=_need_of_a_column(view, self.card), lack=lack)
        card, parent = self.card, self.card.builds_on
        if self.block is Block.STOCK:
            return _(
                "after {slip} the stock lands on the {parent}, which the {card} needs",
                slip=slip,
                parent=parent,
                card=card,
            )
        if _is_in_own_tail(view, card) and _is_in_own_tail(after, card):
            return _(
                "the {parent} is in the {card}'s own tail, and after {slip} it cannot be taken off",
                slip=slip,
                parent=parent,
                card=card,
            )
        if _is_in_own_tail(after, card):
            return _(
                "{slip} puts the {parent} in the {card}'s own tail, out of its reach",
                slip=slip,
                parent=parent,
                card=card,
            )
        needy = (
            _("the {card}", card=card)
            if locate(view.columns, card)
            else _("the hidden {card}", card=card)
        )
        if len(self.carriers) == 1:
            (carrier,) = self.carriers
            return _(
                "after {slip}, building the {carrier} on the {target}"
                " puts the {parent} in the tail of {card}, which needs it",
                slip=slip,
                carrier=carrier,
                target=carrier.builds_on,
                parent=parent,
                card=needy,
            )
        if self.carriers:
            return _(
                "after {slip}, building the {carriers}"
                " puts the {parent} in the tail of {card}, which needs it",
                slip=slip,
                carriers=all_of(self.carriers),
                parent=parent,
                card=needy,
            )
        return _(
            "after {slip}, later builds put the {parent} in the tail of {card}, which needs it",
            slip=slip,
            parent=parent,
            card=needy,
        )


def _is_in_own_tail(position: Position, card: Card) -> bool:
    """Whether the card that this one needs lies on it."""
    column, depth = locate(position.columns, card) or (0, len(PACK))
    return card.builds_on in position.columns[column][depth:]


def _after(view: Position, move: Move) -> Position:
    """The cards that the move turns up stay `??`."""
    after, unseen = with_cards(view, unseen_cards(view)).play(move).position, unseen_cards(view)
    columns = tuple(tuple(UNKNOWN if c in unseen else c for c in cards) for cards in after.columns)
    return after._replace(columns=columns)


def _need_of_a_column(view: Position, card: Card) -> str:
    if card is UNKNOWN and view.variant.kings_only:
        return _("a hidden king will need a column")
    if card is UNKNOWN:
        return _("a hidden card will need a column")
    if card not in all_cards(view.layout):
        return _("the hidden {card} will need a column", card=card)
    under = card_under(view, card)
    if under is UNKNOWN:
        return _("the {card} needs a column to uncover the face-down cards", card=card)
    if under and under.takes:
        return _(
            "the {card} needs a column to uncover the {under} for the {child}",
            card=card,
            under=under,
            child=under.takes,
        )
    if under:
        return _(
            "the {card} needs a column, or the {under} can never end its run",
            card=card,
            under=under,
        )
    return _("the {card} needs a column", card=card)


class Lesson(NamedTuple):
    view: Position
    slip: Move
    best: Move
    claim: Claim | None  # None if no one cause covers a third of the guesses

    @property
    def kind(self) -> SlipKind:
        return SlipKind.of(self.view, self.slip, self.best)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The face-up cards that it is about."""
        cards = [self.slip.card, self.best.card]
        if claim := self.claim:
            needed = None if claim.block is Block.NO_COLUMN else claim.card.builds_on
            cards += [claim.card, needed, *claim.carriers]
        shown = all_cards(self.view.layout)
        return tuple(dict.fromkeys(card for card in cards if card and card.rank and card in shown))

    @property
    def sentence(self) -> str:
        cause = self.claim.worded(self.view, self.slip) if self.claim else self._meaning()
        text = f"{self._advice()}: {cause}."
        return text[0].upper() + text[1:]

    def _advice(self) -> str:
        if (
            self.kind is SlipKind.WRONG_CARD
            and self.best.card
            and card_under(self.view, self.best.card) is None
        ):
            return _("play {move} first, which frees its own column", move=self.best)
        if self.kind is SlipKind.WRONG_CARD:
            return _("give the column to the {card}", card=self.best.card)
        if self.kind is SlipKind.EARLY_DEAL:
            return _("play {move} before you deal", move=self.best)
        first = _("play {move} first", move=self.best) if self.best.card else _("deal first")
        if self.kind is SlipKind.EARLY_LIFT:
            return _("{advice}, and keep the column empty", advice=first)
        return first

    def _meaning(self) -> str:
        return {
            SlipKind.EARLY_BUILD: _("a build is never undone, and this one can shut off another"),
            SlipKind.WRONG_CARD: _("empty columns are few, and it makes better use of this one"),
            SlipKind.EARLY_LIFT: _("empty columns are few, and another card may need it more"),
            SlipKind.EARLY_DEAL: _("the stock covers whatever it lands on, and that may be needed"),
        }[self.kind]


def find_lesson(view: Position, slip: Move, best: Move, guesses: Iterable[Position]) -> Lesson:
    """`guesses` are tables like the view that `best` wins and `slip` loses."""
    obstacles = [obstacle_in(position, slip, best) for position in guesses]
    claims = Counter(claim for each in obstacles if each for claim in _claims(each, view))
    common = [claim for claim, count in claims.most_common() if 3 * count >= len(obstacles)]
    # The commonest cause, unless it singles out one of several hidden cards that want a column.
    named = next((c for c in common if not c.carriers and _may_be_named(c, view)), None)
    detailed = (each for each in common if named and each[:2] == named[:2] and each.carriers)
    return Lesson(view, slip, best, next(detailed, named))


def _may_be_named(claim: Claim, view: Position) -> bool:
    rivals = [card for card in unseen_cards(view) if card in view.variant.empty_column_takes]
    return not (claim.block is Block.NO_COLUMN and claim.card in rivals and len(rivals) > 1)


def obstacle_in(position: Position, slip: Move, best: Move) -> Obstacle | None:
    win = some_win(position.play(best).position, _MAX_NODES)
    return None if win is None else find_obstacle(position, slip, (best, *win))


def claim_of(obstacle: Obstacle) -> Claim:
    block, card, carriers, _line = obstacle
    return Claim(block, card, carriers if len(carriers) <= _MOST_CARRIERS else ())


def _claims(obstacle: Obstacle, view: Position) -> Iterator[Claim]:
    yield from dict.fromkeys([Claim(obstacle.block, obstacle.card), claim_of(obstacle)])
    if obstacle.block is Block.NO_COLUMN and obstacle.card not in all_cards(view.layout):
        yield Claim(Block.NO_COLUMN, UNKNOWN)
