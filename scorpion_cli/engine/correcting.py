"""Changing the cards that a game started from.

The coach follows a game that is played elsewhere, as with real cards. Its start has `??` for each
hidden card until the player says which card has turned up, and the player may correct a card that
was mistyped. Either way, the moves so far are played again from the new start.
"""

from notation import Card, Layout, Move, Record
from notation.cards import UNKNOWN
from notation.layout import Cards, all_cards, renamed
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import MoveKind, Position, Step, kind_of_legal
from scorpion_cli.engine.tree import played_line


def replace_start(game: Game, layout: Layout) -> None:
    """Replay the game from `layout`, which is its start with more or fewer cards known."""
    steps = _steps_from(layout, game, game.line.moves)
    game.set_start(layout, game.line, steps)


def swap_cards(game: Game, one: Card, other: Card) -> None:
    """Swap two cards in the start and in every move. One of them may still be hidden as a `??`.

    If a move would then not be legal, an error is raised, and the game stays as it is.
    """
    names = {one: other, other: one}
    line = game.line.copy()
    for each in line.with_all_variations():
        for node in each.nodes:
            if node.move.card in names:
                node.move = node.move._replace(card=names[node.move.card])
    layout = renamed(game.start.layout, names)
    steps = _steps_from(layout, game, line.moves)
    # The variations are played only to see that they are still legal.
    for node, before in zip(line.nodes, steps, strict=False):
        for variation in node.variations:
            played_line(variation.flat(), before.position)
    game.set_start(layout, line, steps)


def _steps_from(layout: Layout, game: Game, moves: list[Move]) -> list[Step]:
    """Play `moves` from `layout` under the game's rules. Give a step for the start and for each."""
    start = Game(Record(layout, game.start.variant, game.start.stock_rule))
    steps = [start.last_step]
    # A game gets very long only by shifting whole columns to and fro, so those steps are cached.
    shifts: dict[tuple[Position, Move], Step] = {}
    for move in moves:
        before = steps[-1].position
        step = shifts.get((before, move))
        if step is None:
            step = before.play(move)
            if kind_of_legal(before, move) is MoveKind.SHIFT:
                shifts[before, move] = step
        steps.append(step)
    return steps


def all_that_is_known(one: Layout, other: Layout) -> Layout | None:
    """Give the layout that names each card which either names. None if the two disagree."""
    piles = []
    for ours, theirs in zip((*one.columns, one.stock), (*other.columns, other.stock), strict=True):
        pile = _known_in_either(ours, theirs)
        if pile is None:
            return None
        piles.append(pile)
    *columns, stock = piles
    layout = Layout(tuple(columns), one.face_down, stock)
    named = [card for card in all_cards(layout) if card is not UNKNOWN]
    names_a_card_twice = len(set(named)) < len(named)
    return None if names_a_card_twice else layout


def _known_in_either(ours: Cards, theirs: Cards) -> Cards | None:
    """Join two versions of one pile, or give None if they name different cards in one place."""
    cards = []
    for our_card, their_card in zip(ours, theirs, strict=True):
        if our_card is UNKNOWN:
            cards.append(their_card)
        elif their_card is UNKNOWN or their_card is our_card:
            cards.append(our_card)
        else:
            return None
    return tuple(cards)
