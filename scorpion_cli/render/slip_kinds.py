"""Each kind of slip in words: its name, and the habit that guards against it.

A slip is a move that gives up enough of the player's chances to be marked `?!`, `?` or `??`, as in
chess. A chain is a series of moves that turns up a card. A knot is cards that wait for each other,
so that none can ever move.
"""

from notation.language import _
from scorpion_cli.advice.lessons import SlipKind


def kind_name(kind: SlipKind) -> str:
    names = {
        SlipKind.KNOT: _("tying a knot"),
        SlipKind.CUT: _("cutting a chain"),
        SlipKind.IDLE: _("a move that no chain needs"),
        SlipKind.CHOICE: _("the worse of two plans"),
    }
    return names[kind]


def habit_against(kind: SlipKind) -> str:
    habits = {
        SlipKind.KNOT: _(
            "Before a move, look at what it carries onto what. Leave no cards that each wait for"
            " another to move first."
        ),
        SlipKind.CUT: _(
            "Trace each column's chain before you move. Then leave its cards and its empty column"
            " alone until you play it."
        ),
        SlipKind.IDLE: _(
            "While there is a chain, play it and nothing else. A move that no chain needs can wait."
        ),
        SlipKind.CHOICE: _(
            "Play each plan through in your head, and take the one that leaves more chains and"
            " empty columns."
        ),
    }
    return habits[kind]
