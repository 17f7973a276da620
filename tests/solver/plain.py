"""A search on the engine alone, with no shortcut but the order of the columns."""

from scorpion_cli.engine.position import landings


def canonical(position):
    columns = list(zip(position.columns, position.face_down, strict=True))
    ordered = landings(position)
    return (*columns[:ordered], *sorted(columns[ordered:]))


def can_be_won(start, budget):
    """True or False, or None if the budget of positions ran out."""
    seen, pending = {(canonical(start), start.stock)}, [start]
    while pending and len(seen) < budget:
        position = pending.pop()
        if position.status == "won":
            return True
        for move in reversed(position.legal_moves):
            after = position.play(move).position
            if (key := (canonical(after), after.stock)) not in seen:
                seen.add(key)
                pending.append(after)
    return None if pending else False
