"""What `analyze` and `review` show on a terminal: the board where the game turned, and why."""

from notation.language import _
from notation.syntax.escapes import visible
from notation.writing.board import deal_name
from scorpion_cli.advice.review import Review
from scorpion_cli.console.output import Styled
from scorpion_cli.engine.game import Game
from scorpion_cli.render.review_text import findings
from scorpion_cli.terminal.display import Display


def summary(file: str, game: Game, found: Review, reveal: bool) -> Styled:
    display = Display(ascii=False, reveal=False)
    number = found.analysis.losing_move
    at = number - 1 if number else 0 if found.cause else game.moves_made
    where = _("before move {number}", number=number) if number else _("move {number}", number=at)
    lines = [
        f"{visible(file)}   {deal_name(game.seed)}   {where}".lstrip(),
        display.board_text(game.steps[at], reveal),
    ]
    lines += (line.plain for line in display.wrapped("\n".join(findings(found))))
    return Styled("".join(f"{line}\n" for line in lines))
