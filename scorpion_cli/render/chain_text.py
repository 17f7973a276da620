"""A chain in words, told backwards from the card that it is to turn up.

A chain is a series of moves that turns up a face-down card. It is told one link at a time, as a
person finds it: "The 10d needs the Jd, which is under the Qh. The Qh can go on the Kh." A `Trace`
holds these links. A column with no chain has a `DeadTrace`, which says where the tracing stops.
A card's tail is all that lies on it.
"""

from notation.language import _, listed
from scorpion_cli.advice.tracing import DeadTrace, Hitch, Link, Need, Stop, Trace


def column_text(trace: Trace | DeadTrace) -> str:
    if isinstance(trace, DeadTrace):
        return _dead_trace_text(trace)
    conclusion = _("So the chain is {moves}.", moves=listed(trace.moves))
    return f"{trace_text(trace)} {conclusion}"


def columns_text(traces: list[Trace | DeadTrace]) -> str:
    if not traces:
        return _("No card lies face down, so there is no chain to trace.")
    lines = list(map(column_text, traces))
    if all(isinstance(trace, DeadTrace) for trace in traces):
        lines.append(advice_for_no_chain())
    return "\n".join(lines)


def advice_for_no_chain() -> str:
    return _("Make first the builds that put no card in the tail of the card that needs it.")


def trace_text(trace: Trace) -> str:
    said = [
        _(
            "The {card} lies on the face-down cards of column {column}.",
            card=trace.top,
            column=trace.column,
        )
    ]
    if trace.moves[-1].card is not trace.top:
        said.append(_("It leaves the table once its run is finished."))
    for link in trace.links:
        if link.is_aside:
            said.append(_("The {card} must move too.", card=link.move.card))
        said.append(_link_text(link))
    return " ".join(said)


def _link_text(link: Link) -> str:
    card = link.move.card
    needed = card.builds_on if card else None
    column = link.move.column
    match link.need:
        case Need.NOTHING:
            return _("The {card} can go on the {needed}.", card=card, needed=needed)
        case Need.UNCOVERING:
            return _(
                "The {card} needs the {needed}, which is under the {cover}.",
                card=card,
                needed=needed,
                cover=link.other,
            )
        case Need.CUT if link.cover:
            return _(
                "The {card} needs the {needed}, which is under the {cover}, and in its own tail"
                " until the {cut} moves.",
                card=card,
                needed=needed,
                cover=link.cover,
                cut=link.other,
            )
        case Need.CUT:
            return _(
                "The {card} needs the {needed}, which is in its own tail until the {cut} moves.",
                card=card,
                needed=needed,
                cut=link.other,
            )
        case Need.RESERVE:
            return _(
                "The {card} needs the {needed}, which must first be played from the reserve.",
                card=card,
                needed=needed,
            )
        case Need.EMPTY_COLUMN if link.other:
            return _(
                "The {card} needs an empty column, so the {base} must leave column {column}.",
                card=card,
                base=link.other,
                column=column,
            )
        case Need.EMPTY_COLUMN:
            return _(
                "The {card} needs an empty column, and column {column} is one.",
                card=card,
                column=column,
            )


def _dead_trace_text(trace: DeadTrace) -> str:
    said = [_("Column {column} has no chain.", column=trace.column)]
    stop = trace.stop
    if stop is None:
        said.append(_("A card of another column would turn up first."))
        return " ".join(said)
    if stop.card is not trace.top:
        said.append(_("The {top} leads back to the {card}.", top=trace.top, card=stop.card))
    said.append(_stop_text(stop))
    return " ".join(said)


def _stop_text(stop: Stop) -> str:
    card = stop.card
    needed = card.builds_on
    moves = listed(stop.after)
    match stop.hitch:
        case Hitch.HIDDEN:
            return _("The {card} needs the {needed}, which is hidden.", card=card, needed=needed)
        case Hitch.OWN_TAIL if stop.after:
            return _(
                "The {card} needs the {needed}, which {moves} would put in its own tail.",
                card=card,
                needed=needed,
                moves=moves,
            )
        case Hitch.OWN_TAIL:
            return _(
                "The {card} needs the {needed}, which is in its own tail.", card=card, needed=needed
            )
        case Hitch.NO_COLUMN if stop.after:
            return _(
                "The {card} needs an empty column, and none is left after {moves}.",
                card=card,
                moves=moves,
            )
        case Hitch.NO_COLUMN:
            return _("The {card} needs an empty column, and there is none.", card=card)
        case Hitch.CIRCLE:
            return _(
                "The {card} needs the {needed}, and there the tracing goes round in a circle.",
                card=card,
                needed=needed,
            )
