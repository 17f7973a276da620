"""The review that `review` prints on a terminal: the board before the worst move, and findings."""

from notation.language import _
from notation.syntax.escapes import visible
from notation.writing.board import deal_name
from scorpion_cli.advice.findings import Cause, Review
from scorpion_cli.console.output import Styled
from scorpion_cli.engine.game import Game
from scorpion_cli.render.review_text import findings
from scorpion_cli.terminal.display import Display


def summary(file: str, game: Game, found: Review, reveal: bool) -> Styled:
    display = Display(ascii=False, reveal=False)
    # If only the deal is to blame, its start is the position to look at.
    is_the_deals_fault = found.cause is Cause.DEAL and not found.slips
    at = 0 if is_the_deals_fault else worst_move(found)
    lit = found.moves[at].cards if at < len(found.moves) else ()
    if found.slips or found.losing:
        where = _("before move {number}", number=at + 1)
    else:
        where = _("move {number}", number=at)
    lines = [
        f"{visible(file)}   {deal_name(game.seed)}   {where}".lstrip(),
        display.board_text(game.steps[at], reveal, lit),
    ]
    with display.speaking():
        lines += [line.plain for line in display.wrapped("\n".join(findings(found)))]
    return Styled("".join(f"{line}\n" for line in lines))


def worst_move(found: Review) -> int:
    """Give the index of the slip that cost most, or else of the losing move, or else of the end.

    A slip is a move that is clearly worse than the best. Only such a move has a `kind`.
    """
    slips = [index for index, judged in enumerate(found.moves) if judged.kind]
    if slips:
        return min(slips, key=lambda index: found.moves[index].share_kept)
    if found.analysis.losing_move:
        return found.analysis.losing_move - 1
    return len(found.moves)
