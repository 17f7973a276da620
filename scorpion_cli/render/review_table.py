"""The review of several games: a row for each as it comes, and then what they add up to."""

from collections import Counter
from collections.abc import Iterable, Iterator

from notation.language import _
from notation.syntax.escapes import visible
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.advice.review import Review
from scorpion_cli.advice.wording import percent
from scorpion_cli.collection.query import Entry
from scorpion_cli.render.game_list import shown_result
from scorpion_cli.render.table import table_lines

_WIDTHS = [21, 7, 11, 8, 7, 16]


def review_table(reviews: Iterable[tuple[Entry, Review]], window: int) -> Iterator[str]:
    accuracies: list[float] = []
    kinds: Counter[SlipKind] = Counter()

    def rows() -> Iterator[list[str]]:
        yield [_("file"), _("deal"), _("result"), _("accuracy"), _("slips"), _("lost by")]
        for entry, found in reviews:
            share = found.accuracy if found.moves else None  # no move, no play to rate
            accuracies.extend([] if share is None else [share])
            kinds.update(each.kind for each in found.moves if each.kind)
            accuracy = "-" if share is None else percent(share)
            result = shown_result(entry.game.status, entry.game.header)
            name = visible(entry.file) + (f":{entry.number}" if entry.number > 1 else "")
            yield [name, entry.text("seed"), result, accuracy, str(found.slips), _cause(found)]

    widths = [_WIDTHS[0] + max(0, min(window, 110) - 80), *_WIDTHS[1:]]
    yield from (f"{line}\n" for line in table_lines(rows(), (1, 3, 4), window, widths))
    if accuracies:
        mean = percent(sum(accuracies) / len(accuracies))
        yield "\n" + _("Mean accuracy: the choices kept {share} of a game's chances.", share=mean)
        yield "\n"
    for kind, count in kinds.most_common():
        lines = {
            SlipKind.EARLY_BUILD: _("Builds made too soon: {count}", count=count),
            SlipKind.EARLY_LIFT: _("Empty columns used too soon: {count}", count=count),
            SlipKind.WRONG_CARD: _("Wrong cards put into an empty column: {count}", count=count),
            SlipKind.EARLY_DEAL: _("Stocks dealt too soon: {count}", count=count),
        }
        yield f"{lines[kind]}\n"


def _cause(found: Review) -> str:
    if found.unweighed or not found.analysis.decided:
        return _("budget ran out")
    number = found.analysis.losing_move
    causes = {
        "deal": _("the deal"),
        "mistake": _("mistake at {number}", number=number),
        "bad-luck": _("bad luck at {number}", number=number),
    }
    return causes[found.cause] if found.cause else ""
