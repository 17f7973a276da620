"""Changing the cards that a game started from, as the coach must when it is told of them."""

from notation import Card, Layout, Move, Record
from notation.cards import UNKNOWN
from notation.layout import all_cards, renamed
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import MoveKind, Position, Step, kind_of_legal
from scorpion_cli.engine.tree import played_line


def replace_start(game: Game, layout: Layout) -> None:
    """Play the same moves from this layout: the start, with more or fewer of its `??` named."""
    game.set_start(layout, game.line, _steps_from(layout, game, game.line.moves))


def swap_cards(game: Game, one: Card, other: Card) -> None:
    """Have two cards change places, in the start and in every move. One may be a `??` so far.

    If a move would then not be legal, it raises and changes nothing.
    """
    names = {one: other, other: one}
    line = game.line.copy()
    for each in line.with_all_variations():
        for node in each.nodes:
            if node.move.card in names:
                node.move = node.move._replace(card=names[node.move.card])
    layout = renamed(game.start.layout, names)
    steps = _steps_from(layout, game, line.moves)
    for node, before in zip(line.nodes, steps, strict=False):
        for variation in node.variations:
            played_line(variation.flat(), before.position)
    game.set_start(layout, line, steps)


def _steps_from(layout: Layout, game: Game, moves: list[Move]) -> list[Step]:
    """Play these moves, which stand for the game's own, from another layout."""
    start = Game(Record(layout, game.start.variant, game.start.stock_rule))
    steps = [start.last_step]
    # Only shifts can make a line long, and they repeat, so each is played once.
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
        pairs = list(zip(ours, theirs, strict=True))
        if any(UNKNOWN not in pair and pair[0] is not pair[1] for pair in pairs):
            return None
        piles.append(tuple(second if first is UNKNOWN else first for first, second in pairs))
    layout = Layout(tuple(piles[:-1]), one.face_down, piles[-1])
    named = [card for card in all_cards(layout) if card is not UNKNOWN]
    return layout if len(set(named)) == len(named) else None
