"""What `hint` and `review` found, for a person to read."""

from collections import Counter
from collections.abc import Iterable, Iterator

from notation.language import _, as_sentence, listed, ngettext, shown
from notation.syntax.escapes import visible
from scorpion_cli.advice.judging import Judgement
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.advice.review import Review
from scorpion_cli.advice.wording import chance_in_words, percent, rough_share
from scorpion_cli.collection.query import Entry
from scorpion_cli.render.aligned import table_lines
from scorpion_cli.render.game_list import shown_result

_WIDTHS = [21, 7, 11, 8, 7, 16]


def why_line(found: Review) -> list[str]:
    """Say why the game was lost, unless the lesson of a mistake says so already."""
    losing = found.losing
    if found.cause == "mistake" and losing and losing.taught and losing.taught.shows_why:
        # A review that has judged the losing move alone lists no lessons.
        return [] if found.moves else [losing.lesson or ""]
    return [as_sentence(_("why: {reason}", reason=found.why))] if found.why else []


def verdict_lines(found: Review) -> list[str]:
    lines = [as_sentence(found.verdict), *why_line(found)]
    if (better := found.analysis.better) and not found.why_not_the_best:
        if found.cause == "bad-luck":
            lines.append(
                _("With the hidden cards as they lay, {move} would have won.", move=better)
            )
        else:
            lines.append(_("In its place, {move} would have won.", move=better))
    return lines


def findings(found: Review) -> list[str]:
    """The verdict, the accuracy, and each slip with its lesson."""
    lines = verdict_lines(found)
    if found.accuracy is not None:
        lines += ["", accuracy_line(found.slips, found.final_accuracy, found.unweighed)]
    for number, each in enumerate(found.moves, 1):
        if each.lesson:
            lines.append(f"{number:3}. {shown(each.move)}{each.mark}  {cost(each)}")
            lines.append(f"     {each.lesson}")
    return lines


def accuracy_line(slips: int, accuracy: float | None, unweighed: int = 0) -> str:
    """A game that was not played out has no accuracy."""
    if not slips and unweighed:
        return _("No move that could be weighed was a slip.")
    if accuracy is None:
        some = ngettext("{count} move was a slip.", "{count} moves were slips.", slips)
        return some if slips else _("No move was a slip.")
    if not slips:
        return _("Accuracy: with no slip, your choices kept all of your chances.")
    return ngettext(
        "Accuracy: with {count} slip, your choices kept {share} of your chances.",
        "Accuracy: with {count} slips, your choices kept {share} of your chances.",
        slips,
        share=percent(accuracy),
    )


def chance_before(chance: float | None) -> str:
    return _("before this move, {chance}", chance=chance_in_words(chance))


def kind_name(kind: SlipKind) -> str:
    names = {
        SlipKind.KNOT: _("tying a knot"),
        SlipKind.CUT: _("cutting a chain"),
        SlipKind.IDLE: _("a move that no chain needs"),
        SlipKind.CHOICE: _("the worse of two plans"),
    }
    return names[kind]


def cost(each: Judgement) -> str:
    """Against the best move. A gap that earned no mark could be noise, so it gets no figure."""
    if each.kind:
        return _("it gives up {share}", share=rough_share(1 - each.share_kept))
    if each.share_kept < 1:
        return _("{move} is about as good as {best}", move=each.move, best=each.best)
    return _("no move is better than {move}", move=each.move)


def costs(judged: list[Judgement]) -> str:
    """Say which moves are no slip, and what each of the others gives up beside the best."""
    weighed = [each for each in judged if each.keeps is not None]
    sound = [each.move for each in weighed if not each.kind]
    said = [_("No slip: {moves}.", moves=listed(sound, ", "))] if sound else []
    for each in sorted(weighed, key=lambda each: -each.share_kept):
        if each.kind:
            share = rough_share(1 - each.share_kept)
            said.append(_("{move} gives up {share}.", move=each.move, share=share))
    if len(weighed) < len(judged):
        said.append(as_sentence(_("not every move was weighed")))
    return " ".join(said)


def review_table(reviews: Iterable[tuple[Entry, Review]], window: int) -> Iterator[str]:
    accuracies: list[float] = []
    kinds: Counter[SlipKind] = Counter()

    def rows() -> Iterator[list[str]]:
        yield [_("file"), _("deal"), _("result"), _("accuracy"), _("slips"), _("lost by")]
        for entry, found in reviews:
            share = found.final_accuracy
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
        yield ngettext("{count} slip: {kind}", "{count} slips: {kind}", count, kind=kind_name(kind))
        yield "\n"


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
