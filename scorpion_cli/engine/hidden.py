"""The cards that a position does not name: guesses at them, and a game that gives none away."""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice, permutations
from math import factorial
from random import Random
from threading import Lock

from notation import Card, Layout, Move, Record, ScorpionError, UnknownCardError
from notation.cards import PACK, UNKNOWN
from notation.errors import require_type
from notation.language import _
from notation.layout import all_cards, renamed
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position, check_position
from scorpion_cli.engine.refusals import ask_the_coach
from scorpion_cli.engine.reviews import side_line_tag
from scorpion_cli.engine.tree import Node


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
    """The cards that a record shows anyway: by its main line, or by a variation of the user's."""
    seen = _seen_in_the_main_line(game)
    for node, before in zip(game.line.nodes, game.steps, strict=False):
        seen.update(_turned_up_in_variations(node, before.position))
    return seen


def _seen_in_the_main_line(game: Game) -> set[Card]:
    start = game.start.masked()
    return {*all_cards(start.layout), *(card for step in game.steps for card in step.turned_up)}


def _turned_up_in_variations(replaced: Node, start: Position) -> Iterator[Card]:
    for variation in replaced.variations:
        if side_line_tag(variation):
            continue
        position = start
        for node in variation.nodes:
            yield from _turned_up_in_variations(node, position)
            step = position.play(node.move)
            yield from step.turned_up
            position = step.position


def hidden(game: Game) -> Game:
    """The same moves and marks, from a start with `??` for each card that they never turn up.

    The deal's number goes, with the free keys and every comment, since any may name a card. So
    does a variation that would turn up one of those cards.
    """
    start = game.start
    layout = with_only(start.layout, _seen_in_the_main_line(game))
    bare = Game(Record(layout, start.variant, start.stock_rule))
    line = game.line.copy()
    for each in line.with_all_variations():
        for node in each.nodes:
            node.comments = []
        each.comments = []
        each.heading = []
    for node in line.nodes:
        bare.play(node.move)
        bare.last_node.mark = node.mark
        for variation in node.variations:
            with suppress(ScorpionError):
                bare.add_variation(variation.flat())
    return bare


_MOST_TRIED_IN_FULL = 5  # hidden cards: with so few, every arrangement is tried
_drawing = Lock()  # the tutor draws arrangements on a thread of its own


def guesses(position: Position, seed: int = 0) -> Iterator[Position]:
    """Positions that the player could not tell from this one, with every card known.

    With five hidden cards or fewer each comes once. With more they are drawn at random for ever,
    and the same view and `seed` give the same ones.
    """
    check_position(position)
    require_type("seed", seed, int)
    view = position.masked()
    unseen = unseen_cards(view)
    return (with_cards(view, [unseen[at] for at in order]) for order in _orders(len(unseen), seed))


def count_guesses(hidden: int) -> int | None:
    """How many arrangements of so many hidden cards there are, if each is to be tried."""
    return factorial(hidden) if hidden <= _MOST_TRIED_IN_FULL else None


def arrangement(hidden: int, number: int) -> bytes:
    """For each hidden place, which of the unseen cards lies there. Every view has the same ones."""
    known, more = _arrangements(hidden)
    if number >= len(known):
        with _drawing:
            known += islice(more, max(0, number + 1 - len(known)))
    return known[number]


@cache
def _arrangements(hidden: int) -> tuple[list[bytes], Iterator[bytes]]:
    return [], _orders(hidden, 0)


def _orders(hidden: int, seed: int) -> Iterator[bytes]:
    if count_guesses(hidden):
        yield from map(bytes, permutations(range(hidden)))
        return
    random = Random(f"{seed} {hidden}").random
    while True:
        yield bytes(sorted(range(hidden), key=lambda place: random()))


def known_part(position: Position, moves: Iterable[Move], seen: set[Card]) -> list[Move]:
    """The moves before the first that would turn up a card other than these, or a `??`."""
    part = []
    with suppress(UnknownCardError):
        for move in moves:
            step = position.play(move)
            if not seen.issuperset(step.turned_up):
                break
            position = step.position
            part.append(move)
    return part
