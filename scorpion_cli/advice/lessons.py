"""What a slip teaches: what goes wrong after it and not after the best plan, in one sentence."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import islice, pairwise
from typing import NamedTuple

from notation import Card, Move
from notation.cards import UNKNOWN
from notation.language import _, shown
from notation.layout import all_cards, locate
from notation.moves import DEAL
from scorpion_cli.advice.plans import Plan, Way
from scorpion_cli.advice.sample import Sample
from scorpion_cli.advice.troubles import (
    MOST_MOVES_IN_A_LINE,
    Harm,
    Trouble,
    card_under,
    follower,
    holes,
    tail_of,
    troubles,
    views_along,
)
from scorpion_cli.engine.hidden import unseen_cards
from scorpion_cli.engine.position import Position, landings
from scorpion_cli.solver.obstacles import Block, Obstacle, find_obstacle
from scorpion_cli.solver.shorten import shifts_of
from scorpion_cli.solver.solution import some_win

_GUESSES_FOR_A_LESSON = 12
_LEAST_SUPPORT = 0.25  # the share of them in which a trouble must be what stops the win
_MAX_NODES = 3000  # for a win that the sample has found already
_BLOCKS = {Harm.NO_COLUMN: Block.NO_COLUMN, Harm.COVERED: Block.STOCK}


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


class Lesson(NamedTuple):
    view: Position
    played: tuple[Move, ...]  # the best plan that starts with the slip
    best: tuple[Move, ...]
    trouble: Trouble | None  # None if none that can be seen explains enough of the losses

    @property
    def kind(self) -> SlipKind:
        return SlipKind.of(self.view, self.played[0], self.best[0])

    @property
    def line(self) -> tuple[Move, ...]:
        """The moves that bring the trouble about, and a carrier's build if it can come next."""
        if not self.trouble:
            return self.played[:MOST_MOVES_IN_A_LINE]
        line = self.trouble.line
        after = views_along(self.view, line)[-1]
        has_room = after.face_down == self.view.face_down and len(line) < MOST_MOVES_IN_A_LINE
        if has_room and (carrier := self.trouble.carrier) and locate(after.columns, carrier):
            lures = [at for at, c in enumerate(after.columns, 1) if c[-1:] == (carrier.builds_on,)]
            is_free = carrier.builds_on not in tail_of(after, carrier)
            return (*line, *(Move(carrier, at) for at in lures if is_free))
        return line

    @property
    def cards(self) -> tuple[Card, ...]:
        """The face-up cards that it is about."""
        cards = [self.played[0].card, self.best[0].card]
        if self.trouble:
            harm, card, _line, carrier = self.trouble
            needed = card_under(self.view, card) if harm is Harm.NO_COLUMN else card.builds_on
            cards += [card, needed, carrier, carrier and carrier.builds_on]
        seen = all_cards(self.view.layout)
        return tuple(dict.fromkeys(card for card in cards if card and card.rank and card in seen))

    @property
    def sentence(self) -> str:
        best = self.best[0]
        if not self.trouble:
            text = _(
                "the board does not show why, but the search finds fewer wins"
                " after {slip} than after {best}.",
                slip=_name(self.played[0]),
                best=_name(best),
            )
            return text[0].upper() + text[1:]
        harm, (move, remedy) = self._harm(self.trouble), self._remedy(self.trouble)
        before = islice(self._steps(), self.best.index(move))
        if move == best:
            text = _(
                "{harm}; better is {move}, which {remedy}.",
                harm=harm,
                move=_name(move),
                remedy=remedy,
            )
        elif self.trouble.harm is Harm.NO_COLUMN and all(
            each in shifts_of(now) for each, now, _after in before
        ):
            text = _(
                "{harm}; better, after a shift, is {move}, which {remedy}.",
                harm=harm,
                move=_name(move),
                remedy=remedy,
            )
        else:
            text = _(
                "{harm}; better is {best} and later {move}, which {remedy}.",
                harm=harm,
                best=best,
                move=_name(move),
                remedy=remedy,
            )
        return text[0].upper() + text[1:]

    def _harm(self, trouble: Trouble) -> str:
        harm, card, line, carrier = trouble
        cause, needed = _name(line[0]), card.builds_on
        if len(line) > 1 and harm is not Harm.LEFT_IN_TAIL:
            cause = _("after {slip}, {move}", slip=line[0], move=_name(line[-1]))
        if harm is Harm.NO_COLUMN:
            return self._no_column(cause, trouble)
        if carrier and carrier.builds_on in tail_of(views_along(self.view, line)[-2], card):
            return _(
                "{cause} ties the {needed} to the {carrier}, which must go on the {lure}"
                " in the {card}'s own tail",
                cause=cause,
                needed=needed,
                carrier=carrier,
                lure=carrier.builds_on,
                card=card,
            )
        if carrier and carrier is not needed:
            return _(
                "{cause} puts the {lure} in the {card}'s tail, so the {carrier} will bring"
                " the {needed} there, out of the {card}'s reach",
                cause=cause,
                lure=carrier.builds_on,
                card=card,
                carrier=carrier,
                needed=needed,
            )
        if carrier:
            return _(
                "{cause} puts the {lure} in the {card}'s tail, so {needed} must go there,"
                " out of the {card}'s reach",
                cause=cause,
                lure=carrier.builds_on,
                card=card,
                needed=self._card(carrier),
            )
        if harm is Harm.COVERED:
            return _(
                "{cause} drops a card on the {needed}, which {card} needs",
                cause=cause,
                needed=needed,
                card=self._card(card),
            )
        if harm is Harm.DEALT_ON:
            return _(
                "{cause} may drop the hidden {needed} into the {card}'s own tail, out of its reach",
                cause=cause,
                needed=needed,
                card=card,
            )
        if harm is Harm.LEFT_IN_TAIL:
            return _(
                "{cause} leaves the {needed} in the {card}'s own tail, out of its reach",
                cause=cause,
                needed=needed,
                card=card,
            )
        return _(
            "{cause} puts the {needed} in the {card}'s own tail, out of its reach",
            cause=cause,
            needed=needed,
            card=card,
        )

    def _card(self, card: Card) -> str:
        kings = [
            each for each in unseen_cards(self.view) if each in self.view.variant.empty_column_takes
        ]
        if card is UNKNOWN and len(kings) == 1:
            card = kings[0]
        if card is UNKNOWN:
            return _("a hidden king") if self.view.variant.kings_only else _("a hidden card")
        is_hidden = card in unseen_cards(self.view)
        return _("the hidden {card}", card=card) if is_hidden else _("the {card}", card=card)

    def _no_column(self, cause: str, trouble: Trouble) -> str:
        after, card = views_along(self.view, trouble.line)[-1], trouble.card
        need = _("{card} may need one", card=self._card(card))
        is_served = card in (move.card for move in self.best)  # and then the remedy tells the gain
        if len(trouble.line) == 1 and card is not UNKNOWN and not is_served:
            need = self._need(after, card) or need
        if holes(after):
            return _("{cause} uses up an empty column, though {need}", cause=cause, need=need)
        return _("{cause} fills the last empty column, though {need}", cause=cause, need=need)

    def _need(self, after: Position, card: Card) -> str | None:
        """What a card wants a column for, as far as that still holds after the best plan."""
        under, end = card_under(after, card), views_along(self.view, self.best)[-1]
        if under is None or under is not card_under(end, card):
            return None
        if under is UNKNOWN:
            column = _column_of(after, card) + 1
            return _(
                "the {card} needs one to get off the face-down cards of column {column}",
                card=card,
                column=column,
            )
        if under.takes and _could_take(after, card) and _could_take(end, card):
            return _(
                "the {card} needs one to free the {under} for {lower}",
                card=card,
                under=under,
                lower=self._card(under.takes),
            )
        return _("the {card} needs one to get off the {under}", card=card, under=under)

    def _remedy(self, trouble: Trouble) -> tuple[Move, str]:
        """The move of the best plan that makes the difference, and what it does."""
        harm, card, line, carrier = trouble
        if harm is Harm.NO_COLUMN:
            return self._column_remedy(card, line)
        end = views_along(self.view, self.best)[-1]
        culprit = carrier.builds_on if carrier else card.builds_on
        mover, before = line[-1].card, views_along(self.view, line)[-2]
        landing = before.columns[line[-1].column - 1][-1:] if line[-1].column else ()
        for move, now, after in self._steps():
            if move.card is card and Way(now, move).is_build:
                return move, _(
                    "builds the {card} on the {needed} in time", card=card, needed=card.builds_on
                )
            if harm in (Harm.COVERED, Harm.DEALT_ON):
                spared = card.builds_on if harm is Harm.COVERED else card
                if spared and _column_of(now, spared) < landings(now) <= _column_of(after, spared):
                    return move, _("moves the {card} out of the stock's way", card=spared)
                continue
            holder = card if harm is Harm.LEFT_IN_TAIL else mover
            for top, under in [(culprit, holder), *((each, card) for each in landing)]:
                is_off = under and top not in (*tail_of(after, under), *tail_of(end, under))
                if under and is_off and top in tail_of(now, under):
                    return move, _("takes the {top} off the {under} first", top=top, under=under)
        for move, now, after in self._steps() if line[1:] and culprit else ():
            is_carried = move.card and culprit in (move.card, *tail_of(now, move.card))
            if (
                is_carried
                and move not in line
                and move != self.best[-1]
                and culprit not in tail_of(after, card)
            ):
                return move, _("takes the {card} elsewhere", card=culprit)
        move, ending = self._ending()
        if harm in (Harm.COVERED, Harm.DEALT_ON):
            return move, _("{ending} with the {card} out of that danger", ending=ending, card=card)
        if (
            not line[1:]
            and harm is not Harm.LEFT_IN_TAIL
            and mover not in (m.card for m in self.best)
        ):
            return move, _("{ending} without burying the {card}", ending=ending, card=culprit)
        if carrier and (line[1:] or culprit in tail_of(end, card)):
            return move, _("{ending} and spares the {card}", ending=ending, card=card)
        return move, _(
            "{ending} and keeps the {card} out of that tail", ending=ending, card=culprit
        )

    def _column_remedy(self, card: Card, line: tuple[Move, ...]) -> tuple[Move, str]:
        for move, now, _after in self._steps():
            if move.card is card and not Way(now, move).is_build:
                return move, self._gain(now, card, line[-1].card)
        move, ending = self._ending()
        turned = (views_along(self.view, each)[-1].face_down for each in (line, self.best))
        if self.view.face_down not in turned:
            ending = _("turns up a card too,")
        if holes(views_along(self.view, self.played)[-1]):
            return move, _("{ending} with more columns still empty", ending=ending)
        return move, _("{ending} with a column still empty", ending=ending)

    def _gain(self, now: Position, card: Card, other: Card | None) -> str:
        """What comes of giving this card the column, and not the other."""
        under, end = card_under(now, card), views_along(self.view, self.best)[-1]
        if other and other is not card and any(column[:1] == (other,) for column in end.columns):
            return _(
                "finds a column for the {card} as well as for the {other}",
                card=card,
                other=other,
            )
        ours, theirs = (
            views_along(self.view, each)[-1].face_down for each in (self.best, self.line)
        )
        is_soon = card in (move.card for move in self.best[-3:])
        if is_soon and theirs == self.view.face_down != ours and under is not UNKNOWN:
            return _(
                "gives the {card} the column instead, so that {move} turns up a card",
                card=card,
                move=self.best[-1],
            )
        if under and under.takes and _could_take(now, card):
            return _(
                "gives the {card} the column instead and frees the {under} for {lower}",
                card=card,
                under=under,
                lower=self._card(under.takes),
            )
        if _cards_down(now, card) > _cards_down(self.view, other):
            return _(
                "gives it to the {card}, which covers more face-down cards than the {other}",
                card=card,
                other=other,
            )
        if under is UNKNOWN:
            return _(
                "gives the {card} the column instead and turns up the card under it", card=card
            )
        if under:
            return _(
                "gives the {card} the column instead and gets it off the {under}",
                card=card,
                under=under,
            )
        return _("gives the {card} the column instead", card=card)

    def _ending(self) -> tuple[Move, str]:
        move, now, after = [*self._steps()][-1]
        if move == DEAL:
            return move, _("brings the stock in")
        is_won = now.face_down == after.face_down
        return move, _("wins the game") if is_won else _("turns up a card")

    def _steps(self) -> Iterator[tuple[Move, Position, Position]]:
        views = pairwise(views_along(self.view, self.best))
        return ((move, *pair) for move, pair in zip(self.best, views, strict=True))


def _name(move: Move) -> str:
    return _("dealing") if move == DEAL else shown(move)


def _could_take(view: Position, card: Card) -> bool:
    """Whether the card under this one, once it is uncovered, could take its next."""
    under = card_under(view, card)
    is_hidden = under and under.takes in unseen_cards(view)
    return card is not UNKNOWN and bool(is_hidden or follower(view, Move(card)))


def _column_of(view: Position, card: Card) -> int:
    return (locate(view.columns, card) or (-1, 0))[0]


def _cards_down(view: Position, card: Card | None) -> int:
    place = card and locate(view.columns, card)
    return view.face_down[place[0]] if place else 0


def find_lesson(sample: Sample, played: Plan, best: Plan) -> Lesson:
    """Of the troubles that can be seen, the one that most often stops the win in a lost guess."""
    view, lost = sample.view, sorted(played.losses - best.losses)[:_GUESSES_FOR_A_LESSON]
    found = [obstacle_in(sample.position(guess), played.moves[0], best.moves) for guess in lost]
    obstacles, unseen = [each for each in found if each], unseen_cards(view)

    def support(trouble: Trouble) -> float:
        block = _BLOCKS.get(trouble.harm, Block.OWN_TAIL)
        stopped = [each.card for each in obstacles if each.block is block]
        if trouble.card is UNKNOWN:
            return sum(card in unseen for card in stopped)
        # A lure makes a ring of two cards, and either may be the first to be stopped.
        return stopped.count(trouble.card) + stopped.count(trouble.carrier or UNKNOWN) / 2

    seen = [*troubles(view, played.moves, best.moves)]
    likely = [each for each in seen if support(each) >= max(0.5, _LEAST_SUPPORT * len(lost))]
    if not likely and SlipKind.of(view, played.moves[0], best.moves[0]) is not SlipKind.EARLY_BUILD:
        # Whatever stops the win in the end, such a slip has covered a card or taken a column.
        likely = [each for each in seen if each.harm in _BLOCKS]
    return Lesson(view, played.moves, best.moves, max(likely, key=support, default=None))


def obstacle_in(position: Position, slip: Move, plan: tuple[Move, ...]) -> Obstacle | None:
    after = position
    for move in plan:
        after = after.play(move).position
    win = some_win(after, _MAX_NODES)
    return None if win is None else find_obstacle(position, slip, (*plan, *win))
