"""What `analyze` and `review` show on a terminal: the board where the game turned, and why."""

from __future__ import annotations

from typing import TYPE_CHECKING

from notation.language import _
from scorpion_cli.console.output import write
from scorpion_cli.engine.game import Game
from scorpion_cli.render import review_text, text

if TYPE_CHECKING:
    from scorpion_cli.advice.review import Review


def show_findings(game: Game, found: Review) -> None:
    from scorpion_cli.terminal.display import Display

    display = Display(ascii=False, reveal=False)
    number = found.analysis.losing_move
    at = number - 1 if number else 0 if found.cause else game.moves_made
    where = _("before move {number}", number=number) if number else _("move {number}", number=at)
    write("   ".join([text.deal_name(game.seed), where]))
    write(display.board_text(game.steps[at], False), is_styled=True)
    for line in review_text.findings(found):
        write("\n".join(each.plain for each in display.wrapped(line)))
