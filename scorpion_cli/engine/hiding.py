"""A game without whatever would give its deal away."""

from contextlib import suppress

from notation.cards import Card
from notation.errors import ScorpionError
from notation.layout import all_cards
from notation.record import Record, all_variations
from scorpion_cli.engine.annotations import played_out
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import with_only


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
