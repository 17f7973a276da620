"""Showing a game without giving away the cards that it never turned up.

The reader of a game may want to play its deal too. So an HTML page, a review or an export shows
only the cards that the game's own moves have shown. Any other card is given as `??`.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from notation import Card, Move, Record, ScorpionError, UnknownCardError
from notation.layout import all_cards
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.reviews import side_line_tag
from scorpion_cli.engine.tree import Line, Node
from scorpion_cli.engine.unknown_cards import with_only


def seen_cards(game: Game) -> set[Card]:
    """Give the cards that a record shows anyway, in its main line or in the user's variations."""
    seen = _seen_in_the_main_line(game)
    for node, before in zip(game.line.nodes, game.steps, strict=False):
        seen.update(_turned_up_in_variations(node, before.position))
    return seen


def _seen_in_the_main_line(game: Game) -> set[Card]:
    seen = set(all_cards(game.start.masked().layout))
    for step in game.steps:
        seen.update(step.turned_up)
    return seen


def _turned_up_in_variations(replaced: Node, start: Position) -> Iterator[Card]:
    """Yield what the user's variations of a move turn up. `start` is the position before it."""
    for variation in replaced.variations:
        is_from_a_review = side_line_tag(variation) is not None
        if is_from_a_review:
            continue
        position = start
        for node in variation.nodes:
            yield from _turned_up_in_variations(node, position)
            step = position.play(node.move)
            yield from step.turned_up
            position = step.position


def known_part(position: Position, moves: Iterable[Move], seen: set[Card]) -> list[Move]:
    """Give the moves before the first that would turn up a `??`, or a card that is not `seen`."""
    part = []
    with suppress(UnknownCardError):
        for move in moves:
            step = position.play(move)
            if not seen.issuperset(step.turned_up):
                break
            position = step.position
            part.append(move)
    return part


def without_spoilers(game: Game) -> Game:
    """Give the same moves and marks, from a start with `??` for each card that they never turn up.

    The deal's number, the header's free-form keys (such as `player`) and all comments are left out,
    since any of them may give a card away. So is each variation that would turn up a `??`.
    """
    start = game.start
    layout = with_only(start.layout, _seen_in_the_main_line(game))
    bare = Game(Record(layout, start.variant, start.stock_rule))
    for node in _without_comments(game.line).nodes:
        bare.play(node.move)
        bare.last_node.mark = node.mark
        for variation in node.variations:
            with suppress(ScorpionError):
                bare.add_variation(variation.flat())
    return bare


def _without_comments(line: Line) -> Line:
    bare = line.copy()
    for each in bare.with_all_variations():
        each.heading = []
        each.comments = []
        for node in each.nodes:
            node.comments = []
    return bare
