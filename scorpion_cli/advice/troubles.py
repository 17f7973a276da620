"""What goes wrong along one plan and not along another, as the face-up cards show it."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from notation import Card, Move
from notation.cards import UNKNOWN
from notation.layout import Cards, locate
from notation.moves import DEAL
from scorpion_cli.engine.hidden import unseen_cards, with_cards
from scorpion_cli.engine.position import Position, landings

MOST_MOVES_IN_A_LINE = 8


class Harm(Enum):
    OWN_TAIL = auto()  # the card that it needs comes to lie in its own tail
    LURE = auto()  # a card comes into its tail, on which the one that it needs must follow
    LEFT_IN_TAIL = auto()  # the card that it needs is in its tail already, and stays there
    NO_COLUMN = auto()  # an empty column that it needs is filled
    COVERED = auto()  # the stock lands on the card that it needs
    DEALT_ON = auto()  # the stock lands in its tail, and may bring the card that it needs


class Trouble(NamedTuple):
    harm: Harm
    card: Card  # which suffers; `??` for any hidden one
    line: tuple[Move, ...]  # from the slip to the move that does the harm
    carrier: Card | None = None  # of a lure: the card that must be built on it


def views_along(view: Position, moves: Sequence[Move]) -> list[Position]:
    """The view, and that after each move. Nothing is turned up, and the stock is left undealt."""
    unseen = unseen_cards(view)
    position, views = with_cards(view, unseen), [view]
    for move in moves:
        position = position if move == DEAL else position.play(move).position
        columns = (tuple(UNKNOWN if c in unseen else c for c in each) for each in position.columns)
        views.append(position._replace(columns=tuple(columns)))
    return views


def tail_of(view: Position, card: Card) -> Cards:
    index, depth = locate(view.columns, card) or (0, -1)
    return view.columns[index][depth + 1 :] if depth >= 0 else ()


def card_under(view: Position, card: Card) -> Card | None:
    index, depth = locate(view.columns, card) or (0, 0)
    return view.columns[index][depth - 1] if depth else None


def follower(view: Position, move: Move) -> Card | None:
    """The face-up card that can be built on the one that a move uncovers."""
    under = card_under(view, move.card) if move.card else None
    lower = under.takes if under else None
    if move.card is None or lower is None:
        return None
    here, there = locate(view.columns, move.card), locate(view.columns, lower)
    if here is None or there is None or lower is move.card:
        return None
    return None if there[0] == here[0] and there[1] < here[1] else lower


def holes(view: Position) -> int:
    return view.columns.count(())


def troubles(view: Position, played: Sequence[Move], best: Sequence[Move]) -> Iterator[Trouble]:
    """Those that the `played` plan runs into and the `best` avoids, the soonest first."""
    along, end = views_along(view, played), views_along(view, best)[-1]
    unseen, shown = unseen_cards(view), min(len(played), MOST_MOVES_IN_A_LINE)
    at_first, at_best = _tangles(view, unseen), _tangles(end, unseen)
    for count in range(1, shown + 1):
        line, before = tuple(played[:count]), _tangles(along[count - 1], unseen)
        for card, carrier in _tangles(along[count], unseen).items():
            as_bad = (carrier, None)
            if at_best.get(card, UNKNOWN) not in as_bad and before.get(card, UNKNOWN) not in as_bad:
                yield Trouble(Harm.LURE if carrier else Harm.OWN_TAIL, card, line, carrier)
    fillings = [n for n in range(1, shown + 1) if holes(along[n]) < holes(along[n - 1])]
    if fillings:
        count = next((n for n in fillings if not holes(along[n])), fillings[-1])
        takers = sorted(view.variant.empty_column_takes)
        for card in [UNKNOWN] * any(each in unseen for each in takers) + takers:
            is_served = card is not UNKNOWN and _is_base(end, card) and not _is_base(view, card)
            is_left = card is UNKNOWN or not (card in unseen or _is_base(along[-1], card))
            if is_left and (is_served or holes(end) > holes(along[-1])):
                yield Trouble(Harm.NO_COLUMN, card, tuple(played[:count]))
    if played[-1] == DEAL and len(played) == shown:
        spared = _landing_harms(end, unseen) if best[-1] == DEAL else []
        harms = (each for each in _landing_harms(along[-1], unseen) if each not in spared)
        yield from (Trouble(harm, card, tuple(played)) for harm, card in harms)
    for card, carrier in _tangles(along[-1], unseen).items():
        if not carrier and at_first.get(card, UNKNOWN) is None and at_best.get(card, UNKNOWN):
            yield Trouble(Harm.LEFT_IN_TAIL, card, tuple(played[:shown]))


def _is_base(view: Position, card: Card) -> bool:
    """Or gone with its run."""
    return not (locate(view.columns, card) or (0, card in view.stock))[1]


def _unbuilt(view: Position) -> Iterator[tuple[Card, Card, int]]:
    """Each face-up card that has still to be built, the card that it needs, and its column."""
    for index, column in enumerate(view.columns):
        for under, card in zip((None, *column), column, strict=False):
            if card.builds_on and under is not card.builds_on:
                yield card, card.builds_on, index


def _tangles(view: Position, unseen: list[Card]) -> dict[Card, Card | None]:
    """The cards that have what they need in their tails, or will once some carrier is built."""
    found: dict[Card, Card | None] = {}
    for card, needed, _index in _unbuilt(view):
        tail, carrier = tail_of(view, card), needed
        while carrier.builds_on and tail_of(view, carrier.builds_on)[:1] == (carrier,):
            carrier = carrier.builds_on
        if needed in tail:
            found[card] = None
        elif carrier.builds_on in tail and (carrier in unseen or locate(view.columns, carrier)):
            found[card] = carrier
    return found


def _landing_harms(view: Position, unseen: list[Card]) -> list[tuple[Harm, Card]]:
    ends = [column[-1] for column in view.columns[: landings(view)] if column]
    harms = [(Harm.COVERED, end.takes) for end in ends if end.takes and end.takes in unseen]
    for card, needed, index in _unbuilt(view):
        if needed in ends:
            harms.append((Harm.COVERED, card))
        elif needed in unseen and index < landings(view):
            harms.append((Harm.DEALT_ON, card))
    return harms
