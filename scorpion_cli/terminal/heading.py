"""The words of the line above a game's board: the deal, its rules, the score and the clock."""

from notation import Variant
from notation.language import _
from notation.writing.board import deal_name, score_line
from scorpion_cli.advice.levels import Level
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position


def game_heading(
    game: Game, level: Level | None, is_daily: bool, seconds: int, is_tutored: bool
) -> list[str]:
    """Give the parts of the heading, of which the first is its title."""
    name = _("Daily deal {seed}", seed=game.seed) if is_daily else deal_name(game.seed)
    title = [name[0].upper() + name[1:]]
    if level:
        title.append(_("level: {level}", level=level))
    title += unusual_rules(game.position)
    tutor = _("tutor") if is_tutored else ""
    moves_made = _("move {number}", number=game.moves_made)
    clock = f"{seconds // 60}:{seconds % 60:02}"
    return [", ".join(title), tutor, score_line(game.position), moves_made, clock]


def unusual_rules(position: Position) -> list[str]:
    """Name the variant unless it is the classic one, and a stock rule that is not the variant's."""
    variant = position.variant
    names = []
    if variant is not Variant.CLASSIC:
        names.append(_("rules: {variant}", variant=variant))
    if position.stock_rule is not variant.rules.stock_rule:
        stock_rules = {
            "when-stuck": _("deal when stuck"),
            "anytime": _("deal at any time"),
            "reserve": _("open stock"),
        }
        names.append(stock_rules[position.stock_rule])
    return names
