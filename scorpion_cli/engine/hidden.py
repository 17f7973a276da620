"""The cards that a position does not name: guesses at them, and a game that gives none away."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from itertools import permutations
from random import Random

from notation import Card, Layout, Record, ScorpionError
from notation.cards import PACK, UNKNOWN
from notation.errors import require_type
from notation.language import _
from notation.layout import all_cards, renamed
from notation.record import all_variations
from scorpion_cli.engine.game import Game, played_out
from scorpion_cli.engine.position import Position, check_position
from scorpion_cli.engine.refusals import ask_the_coach


def has_unknown_cards(position: Position) -> bool:
    return UNKNOWN in position.stock or any(UNKNOWN in column for column in position.columns)


def require_known_cards(position: Position) -> None:
    if not has_unknown_cards(position):
        return
    message = _("this needs every card, and the stock has one that is given as ??")
    if column := next((n for n, cards in enumerate(position.columns, 1) if UNKNOWN in cards), None):
        message = _(
            "this needs every card, and column {column} has one that is given as ??", column=column
        )
    raise ScorpionError("unknown-cards", message, ask_the_coach())


def unseen_cards(view: Position) -> list[Card]:
    """The cards that the `??` of a position stand for."""
    seen = set(all_cards(view.layout))
    return [card for card in PACK if card not in seen and card.suit not in view.completed]


def with_cards(view: Position, cards: list[Card]) -> Position:
    """The position with these cards in the place of its `??`."""
    rest = cards.copy()
    *columns, stock = (
        tuple(rest.pop() if card is UNKNOWN else card for card in pile) if UNKNOWN in pile else pile
        for pile in (*view.columns, view.stock)
    )
    return view._replace(columns=tuple(columns), stock=stock)


def with_only(layout: Layout, known: Container[Card]) -> Layout:
    """The layout with `??` for each card but these."""
    return renamed(layout, {card: UNKNOWN for card in PACK if card not in known})


def seen_cards(game: Game) -> set[Card]:
    start = game.start.masked()
    return {*all_cards(start.layout), *(card for step in game.steps for card in step.turned_up)}


def hidden(game: Game) -> Game:
    """The same moves and marks, from a start with `??` for each card that they never turn up.

    The deal's number goes, with the free keys and every comment, since any may name a card. So
    does a variation that would turn up one of those cards.
    """
    start = game.start
    layout = with_only(start.layout, seen_cards(game))
    bare = Record(layout, start.variant, start.stock_rule, None, list(game.moves), marks=game.marks)
    steps = Game.from_record(bare).steps
    for index, variations in game.variations.items():
        for variation in variations:
            with suppress(ScorpionError):
                copy = played_out(variation, steps[index].position)
                for line in (copy, *all_variations(copy)):
                    line.comments = []
                bare.variations.setdefault(index, []).append(copy)
    return Game.from_record(bare)


MOST_TRIED_IN_FULL = 5  # hidden cards: with so few, every arrangement is tried


def guesses(position: Position, seed: int = 0) -> Iterator[Position]:
    """Positions that the player could not tell from this one, with every card known.

    With five hidden cards or fewer each comes once. With more they are drawn at random for ever,
    and the same view and `seed` give the same ones.
    """
    check_position(position)
    require_type("seed", seed, int)
    view = position.masked()
    return (with_cards(view, list(order)) for order in arrangements(view, seed))


def arrangements(view: Position, seed: int = 0) -> Iterator[Sequence[Card]]:
    """The unseen cards in one order after another."""
    unseen = unseen_cards(view)
    if len(unseen) <= MOST_TRIED_IN_FULL:
        yield from permutations(unseen)
        return
    # The seed is which cards are hidden and where, so only turning one up changes the guesses.
    random = Random(f"{seed} {view.face_down} {' '.join(unseen)}").random
    while True:
        yield sorted(unseen, key=lambda card: random())
