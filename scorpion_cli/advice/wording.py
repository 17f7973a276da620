"""A chance and a share in words."""

from notation.language import _

_ONE_IN = (7, 8, 10, 12, 15, 20, 30, 50, 100, 200, 500, 1000)


def chance_in_words(chance: float | None, is_exact: bool = False) -> str:
    """It is never rounded to a certainty."""
    if chance is None:
        return _("the chance to win could not be worked out within the budget")
    if is_exact and chance == 1:
        return _("every such table can be won")
    if is_exact and chance == 0:
        return _("no such table can be won")
    if chance == 0:
        return _("hardly any such table can be won, if one can at all")
    if chance >= 0.95:
        return _("nearly every such table can be won")
    wins, tables = round(10 * chance), 10
    if chance < 0.15:
        wins, tables = 1, min(_ONE_IN, key=lambda count: abs(1 / count - chance))
    return _("about {wins} in {tables} such tables can be won", wins=min(wins, 9), tables=tables)


def percent(share: float) -> str:
    """Never rounded to 0% or 100%."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"
