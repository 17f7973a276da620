"""A search on the engine alone, with no shortcut but the order of the columns."""

from scorpion_cli.engine.position import landings


def canonical(position):
    columns = list(zip(position.columns, position.face_down, strict=True))
    ordered = landings(position)
    return (*columns[:ordered], *sorted(columns[ordered:]))


def successors(position):
    """Builds first, so that a win is met within a small budget."""
    builds_first = sorted(
        position.legal_moves, key=lambda move: not (move.card and position.columns[move.column - 1])
    )
    return (position.play(move).position for move in builds_first)


def can_be_won(start, budget):
    """True or False, or None if the budget of positions ran out."""
    seen, pending = set(), [iter([start])]
    while pending and len(seen) < budget:
        position = next(pending[-1], None)
        if position is None:
            pending.pop()
        elif (key := (canonical(position), position.stock)) not in seen:
            if position.status == "won":
                return True
            seen.add(key)
            pending.append(successors(position))
    return None if pending else False
