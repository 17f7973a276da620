"""What `analyze` and `review` show on a terminal: the board where the game turned, and why."""

from notation.language import _
from scorpion_cli.advice.review import Review
from scorpion_cli.console.output import Styled
from scorpion_cli.engine.game import Game
from scorpion_cli.render import text
from scorpion_cli.terminal.display import Display


def summary(game: Game, found: Review) -> Styled:
    display = Display(ascii=False, reveal=False)
    number = found.analysis.losing_move
    at = number - 1 if number else 0 if found.cause else game.moves_made
    where = _("before move {number}", number=number) if number else _("move {number}", number=at)
    lines = [f"{text.deal_name(game.seed)}   {where}", display.board_text(game.steps[at], False)]
    lines += (line.plain for line in display.wrapped("\n".join(text.findings(found))))
    return Styled("".join(f"{line}\n" for line in lines))
