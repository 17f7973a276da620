"""A plain search of the face-up moves, on the engine alone, to hold chains and lessons against."""

from notation.layout import locate
from notation.moves import DEAL
from scorpion_cli import guesses


def with_stand_ins(view):
    """The hidden cards are some guess, which no line below ever goes on to use."""
    return next(guesses(view))


def turned(before, after):
    """The numbers of the columns in which a card has turned up."""
    pairs = enumerate(zip(before.face_down, after.face_down, strict=True), 1)
    return [number for number, (was, now) in pairs if now < was]


def chain_lengths(start, unknown=(), most_tables=20_000):
    """For each column that has a chain, its length. None if the tables are too many.

    No move may use one of the `unknown` cards, which a foreseen move has just turned up.
    """
    lengths = {}
    covered = {n for n, down in enumerate(start.face_down, 1) if down}
    covered -= {locate(start.columns, card)[0] + 1 for card in unknown if _is_on_backs(start, card)}
    reached = {start}
    level = [start]
    depth = 0
    while level and lengths.keys() < covered:
        depth += 1
        following = []
        for position in level:
            for move in _face_up_moves(position, unknown):
                after = position.play(move).position
                columns = turned(position, after)
                for column in covered.intersection(columns):
                    lengths.setdefault(column, depth)
                if not columns and after not in reached:
                    reached.add(after)
                    following.append(after)
        if len(reached) > most_tables:
            return None
        level = following
    return lengths


def _is_on_backs(position, card):
    index, depth = locate(position.columns, card)
    return depth == position.face_down[index]


def _face_up_moves(position, unknown):
    for move in position.legal_moves:
        if move == DEAL or move.card in unknown or position.kind_of(move) == "shift":
            continue
        if not set(position.columns[move.column - 1][-1:]) & set(unknown):
            yield move


def along(position, moves):
    """The position after a line, and the cards that its last move turns up. No other move does."""
    steps = []
    for move in moves:
        steps.append(position.play(move))
        position = steps[-1].position
    assert not any(step.turned_up for step in steps[:-1])
    return position, steps[-1].turned_up if steps else ()


def is_in_own_tail(position, card):
    """Whether the card that this one needs lies on it."""
    column, depth = locate(position.columns, card) or (0, 52)
    return card.builds_on in position.columns[column][depth + 1 :]
