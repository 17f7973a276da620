"""The panel under the viewer's board during a review: a graph, and the judgement of one move."""

from typing import NamedTuple

from rich.text import Text

from notation.language import _, as_sentence, sentences, shown
from notation.layout import Cards
from scorpion_cli.advice.findings import Review
from scorpion_cli.render.review_text import accuracy_line, chance_before, cost
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.fitting import rows_under_a_column
from scorpion_cli.terminal.frame import Region
from scorpion_cli.terminal.review_graph import review_graph

# The panel leaves room for a column of this many cards to have a row for each.
_UNFOLDED_COLUMN = 13


class Panel(NamedTuple):
    lines: list[Text]
    lit: Cards
    """The cards that the panel speaks of."""
    bars: list[Region]
    """Where the bars of the graph can be clicked. They are the panel's first line."""


def review_panel(found: Review, at: int, display: Display) -> Panel:
    """Give the panel after `at` moves. With few rows, drop the accuracy, then the graph's marks."""
    graph = review_graph(found, at, display)
    words = display.wrap(_judgement_in_words(found, at))
    accuracy = display.wrapped(accuracy_line(found.slips, found.final_accuracy, found.unweighed))
    room = rows_under_a_column(display, _UNFOLDED_COLUMN)
    lines = [graph.bars, graph.marks, *accuracy, *words]
    if len(lines) > room:
        lines = [graph.bars, graph.marks, *words]
    if len(lines) > room:
        lines = [graph.bars, *words]
    return Panel(lines, _cards_to_light(found, at), graph.regions)


def _cards_to_light(found: Review, at: int) -> Cards:
    """Give the cards of the next move's lesson, or else the card that it moves."""
    if at == len(found.moves):
        return ()
    judged = found.moves[at]
    if judged.cards:
        return judged.cards
    return (judged.move.card,) if judged.move.card else ()


def _judgement_in_words(found: Review, at: int) -> Text:
    """Say what the next move cost and what it teaches, or at the end how the game went."""
    verdict = as_sentence(found.verdict)
    if at == len(found.moves):
        return Text(verdict, "bold")
    judged = found.moves[at]
    marked = shown(judged.move) + (judged.mark or "")
    move = _("Move {number} was {move}", number=at + 1, move=marked)
    if judged.lesson:
        return Text.assemble(f"{move}: {cost(judged)}. ", (judged.lesson, "bold"))
    its_cost = None if judged.keeps is None else cost(judged)
    words = Text(f"{move}: {sentences(chance_before(judged.chance), its_cost)}.")
    if found.analysis.losing_move == at + 1:
        words.append(f" {verdict}", "bold")
    return words
