"""A review on a terminal: the summary that is printed, and the panel under the viewer's board."""

from math import ceil
from typing import NamedTuple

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
from scorpion_cli.terminal.frame import Region, Spot

_BARS = "_▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.,:-=+*#"
_WIDEST_BAR = 3
# The panel leaves room for a column of so many cards to stay straight.
_STRAIGHT_COLUMN = 13


class Panel(NamedTuple):
    lines: list[Text]
    lit: tuple[Card, ...]
    bars: list[Region]
    """The bars of the graph, which is the panel's first line."""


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


def panel(found: Review, at: int, display: Display) -> Panel:
    """Give the panel for the position after `at` moves."""
    graph = _graph(found, at, display)
    bars, marks = graph.lines
    words = list(_words(found, at).wrap(display.console, display.console.width))
    accuracy = display.wrapped(accuracy_line(found.slips, found.final_accuracy, found.unweighed))
    room = display.rows_under(_STRAIGHT_COLUMN)
    layouts = [[bars, marks, *accuracy, *words], [bars, marks, *words]]
    lines = next((each for each in layouts if len(each) <= room), [bars, *words])
    if at == len(found.moves):
        return graph._replace(lines=lines)
    judged = found.moves[at]
    lit = judged.cards or tuple(filter(None, [judged.move.card]))
    return Panel(lines, lit, graph.bars)


def _words(found: Review, at: int) -> Text:
    """Say what the next move cost and what it teaches, or at the end how the game went."""
    verdict = as_sentence(found.verdict)
    if at == len(found.moves):
        return Text(verdict, "bold")
    judged = found.moves[at]
    marked = shown(judged.move) + (judged.mark or "")
    move = _("Move {number} was {move}", number=at + 1, move=marked)
    if judged.lesson:
        return Text.assemble(f"{move}: {cost(judged)}. ", (judged.lesson, "bold"))
    said = sentences(chance_before(judged.chance), None if judged.keeps is None else cost(judged))
    is_losing = found.analysis.losing_move == at + 1
    return Text.assemble(f"{move}: {said}.", (f" {verdict}" if is_losing else "", "bold"))


def _graph(found: Review, at: int, display: Display) -> Panel:
    """Draw a bar for each position or each few, and mark the slips and the one that is shown."""
    top = max([0.1, *filter(None, found.chances)])
    label = _("Chance to win (scale 0-{share}):", share=percent(top)) + " "
    signs = _ASCII_BARS if display.look.ascii else _BARS
    room = max(1, display.console.width - len(label))
    count = len(found.chances)
    positions_a_bar = ceil(count / room)
    width = min(_WIDEST_BAR, max(1, room // count))
    graph = Text(label)
    marks = Text(" " * len(label))
    bars = []
    for first in range(0, count, positions_a_bar):
        positions = range(first, first + positions_a_bar)
        slips = [n for n in positions if n < len(found.moves) and found.moves[n].kind]
        position = slips[0] if slips else first
        chance = found.chances[position]
        bar = " " if chance is None else signs[ceil(chance / top * (len(signs) - 1))]
        bars.append(Region(0, range(len(graph), len(graph) + width), Spot(moves_made=position)))
        graph.append(bar * width, "red" if slips else "green")
        marks.append(_mark(bool(slips), at in positions, width))
    return Panel([graph, marks], (), bars)


def _mark(is_a_slip: bool, is_shown: bool, width: int) -> Text:
    """Where a bar is too narrow for both signs, the `?` of the slip that is shown is reversed."""
    signs = "^" * is_shown + "?" * is_a_slip
    style = "bold reverse" if len(signs) > width else "bold"
    return Text(signs[-width:].center(width), style)
