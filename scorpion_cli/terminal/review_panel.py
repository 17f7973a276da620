"""A review on a terminal: the summary that is printed, and the panel under the viewer's board."""

from math import ceil

from rich.text import Text

from notation import Card
from notation.language import _, as_sentence, sentences, shown
from notation.syntax.escapes import visible
from notation.writing.board import deal_name
from scorpion_cli.advice.review import Review
from scorpion_cli.advice.wording import percent
from scorpion_cli.console.output import Styled
from scorpion_cli.engine.game import Game
from scorpion_cli.render.review_text import accuracy_line, chance_before, cost, findings
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.felt import Spot

_BARS, _ASCII_BARS = "_▁▂▃▄▅▆▇█", "_.,:-=+*#"


def summary(file: str, game: Game, found: Review, reveal: bool) -> Styled:
    display = Display(ascii=False, reveal=False)
    at = worst_move(found) if found.slips or found.cause != "deal" else 0
    lit = found.moves[at].cards if at < len(found.moves) else ()
    where = _("move {number}", number=at)
    if found.slips or found.losing:
        where = _("before move {number}", number=at + 1)
    lines = [
        f"{visible(file)}   {deal_name(game.seed)}   {where}".lstrip(),
        display.board_text(game.steps[at], reveal, lit),
    ]
    with display.speaking():
        lines += (line.plain for line in display.wrapped("\n".join(findings(found))))
    return Styled("".join(f"{line}\n" for line in lines))


def worst_move(found: Review) -> int:
    """The index of the slip that cost most; with none, of the losing move; or else the end."""
    kept = {at: m.share_kept for at, m in enumerate(found.moves) if m.kind}
    otherwise = (found.analysis.losing_move or len(found.moves) + 1) - 1
    return min(kept, key=kept.__getitem__, default=otherwise)


def panel(
    found: Review, at: int, display: Display
) -> tuple[list[Text], tuple[Card, ...], list[tuple[range, Spot]]]:
    """The lines for the position after `at` moves, the cards to light, and the bars to click."""
    lines, bars = _graph(found, at, display)
    lines += display.wrapped(accuracy_line(found.slips, found.final_accuracy, found.unweighed))
    if at == len(found.moves):
        return lines + display.wrapped(as_sentence(found.verdict), "bold"), (), bars
    each = found.moves[at]
    move = _("Move {number} was {move}", number=at + 1, move=shown(each.move) + (each.mark or ""))
    said = (
        cost(each)
        if each.lesson
        else sentences(chance_before(each.chance), None if each.keeps is None else cost(each))
    )
    lesson = each.lesson or ""
    if not lesson and found.analysis.losing_move == at + 1:
        lesson = as_sentence(found.verdict)
    lines += display.wrapped(f"{move}: {said}.") + display.wrapped(lesson, "bold")
    return lines, each.cards or tuple(filter(None, [each.move.card])), bars


def _graph(found: Review, at: int, display: Display) -> tuple[list[Text], list[tuple[range, Spot]]]:
    """A bar for each position or each few, and under them the slips and the one that is shown."""
    top = max([0.1, *filter(None, found.chances)])
    label = _("Chance to win (scale 0-{share}):", share=percent(top)) + " "
    signs = _ASCII_BARS if display.look.ascii else _BARS
    room, count = max(1, display.console.width - len(label)), len(found.chances)
    each, width = ceil(count / room), min(3, max(1, room // count))
    graph, marks, bars = Text(label), Text(" " * len(label)), []
    for first in range(0, count, each):
        slips = [n for n, move in enumerate(found.moves[first : first + each], first) if move.kind]
        position = slips[0] if slips else first
        chance, is_shown = found.chances[position], first <= at < first + each
        bar = " " if chance is None else signs[ceil(chance / top * (len(signs) - 1))]
        bars.append((range(len(graph), len(graph) + width), Spot(moves_made=position)))
        graph.append(bar * width, "red" if slips else "green")
        marks.append(("^" if is_shown else "?" if slips else "").center(width), "bold")
    return [graph, marks], bars
