"""The reviews of several games as one table, with their mean accuracy and their kinds of slip.

A slip is a move clearly worse than the best. A game's accuracy is the share of the chance to win
that the player's moves kept.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from notation.language import _, ngettext
from notation.syntax.escapes import visible
from scorpion_cli.advice.findings import Cause, Review
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.advice.wording import percent
from scorpion_cli.collection.keys import Entry
from scorpion_cli.render.aligned import table_lines
from scorpion_cli.render.slip_kinds import kind_name
from scorpion_cli.render.text import shown_result

# A review is slow, so the widths are fixed, and each row is printed as soon as it is known.
_FILE_WIDTH = 21
_OTHER_WIDTHS = [7, 11, 8, 7, 16]
# The widths above fill a terminal of this width. The file's column takes the rest of a wider one.
_USUAL_WINDOW = 80
_WIDEST_TABLE = 110
_COLUMNS_OF_NUMBERS = (1, 3, 4)


def review_table(reviews: Iterable[tuple[Entry, Review]], max_width: int) -> Iterator[str]:
    accuracies: list[float] = []
    kinds: Counter[SlipKind] = Counter()

    def rows() -> Iterator[list[str]]:
        yield [_("file"), _("deal"), _("result"), _("accuracy"), _("slips"), _("lost by")]
        for entry, found in reviews:
            if found.final_accuracy is not None:
                accuracies.append(found.final_accuracy)
            kinds.update(judged.kind for judged in found.moves if judged.kind)
            yield _row(entry, found)

    spare = max(0, min(max_width, _WIDEST_TABLE) - _USUAL_WINDOW)
    widths = [_FILE_WIDTH + spare, *_OTHER_WIDTHS]
    for line in table_lines(rows(), _COLUMNS_OF_NUMBERS, max_width, widths):
        yield f"{line}\n"
    for line in _summary(accuracies, kinds):
        yield f"{line}\n"


def _row(entry: Entry, found: Review) -> list[str]:
    name = visible(entry.file)
    if entry.number > 1:
        name += f":{entry.number}"
    accuracy = "-" if found.final_accuracy is None else percent(found.final_accuracy)
    result = shown_result(entry.game)
    return [name, entry.text("seed"), result, accuracy, str(found.slips), _cause(found)]


def _cause(found: Review) -> str:
    if found.unweighed or not found.analysis.decided:
        return _("budget ran out")
    number = found.analysis.losing_move
    causes = {
        Cause.DEAL: _("the deal"),
        Cause.MISTAKE: _("mistake at {number}", number=number),
        Cause.BAD_LUCK: _("bad luck at {number}", number=number),
    }
    return causes[found.cause] if found.cause else ""


def _summary(accuracies: list[float], kinds: Counter[SlipKind]) -> Iterator[str]:
    if accuracies:
        mean = percent(sum(accuracies) / len(accuracies))
        yield ""
        yield _("Mean accuracy: the choices kept {share} of a game's chances.", share=mean)
    for kind, count in kinds.most_common():
        yield ngettext("{count} slip: {kind}", "{count} slips: {kind}", count, kind=kind_name(kind))
