"""What `hint` and `review` found, for a person to read.

A slip is a move that gives up enough of the player's chances to be marked `?!`, `?` or `??`, as in
chess. Only a slip has a `kind`, and a lesson that explains it. A game's accuracy is the share of
its chances that all its moves kept: two slips that each give up half leave 25%. A move is weighed
if the search worked out what it keeps before reaching its limit of positions.
"""

from notation.language import _, as_sentence, listed, ngettext, shown
from scorpion_cli.advice.findings import Cause, Review
from scorpion_cli.advice.judging import Judgement
from scorpion_cli.advice.wording import chance_in_words, percent, rough_share


def why_line(found: Review) -> list[str]:
    """Say why the game was lost, unless the lesson of a mistake says so already."""
    losing = found.losing
    if found.cause is Cause.MISTAKE and losing and losing.taught and losing.taught.shows_why:
        # The lesson is listed with the moves. A review of the losing move alone has no such list.
        return [] if found.moves else [losing.lesson or ""]
    return [as_sentence(_("why: {reason}", reason=found.why))] if found.why else []


def verdict_lines(found: Review) -> list[str]:
    lines = [as_sentence(found.verdict), *why_line(found)]
    better = found.analysis.better
    if better and not found.why_not_the_best:
        if found.cause is Cause.BAD_LUCK:
            lines.append(
                _("With the hidden cards as they lay, {move} would have won.", move=better)
            )
        else:
            lines.append(_("In its place, {move} would have won.", move=better))
    return lines


def findings(found: Review) -> list[str]:
    """Give the verdict, the accuracy, and each slip with its lesson."""
    lines = verdict_lines(found)
    if found.accuracy is not None:
        lines += ["", accuracy_line(found.slips, found.final_accuracy, found.unweighed)]
    for number, judged in enumerate(found.moves, 1):
        if judged.lesson:
            lines.append(f"{number:3}. {shown(judged.move)}{judged.mark}  {cost(judged)}")
            lines.append(f"     {judged.lesson}")
    return lines


def accuracy_line(slips: int, accuracy: float | None, unweighed: int = 0) -> str:
    """Word the slips and the accuracy, which is None for a game that was not played out."""
    if not slips and unweighed:
        return _("No move that could be weighed was a slip.")
    if accuracy is None and not slips:
        return _("No move was a slip.")
    if accuracy is None:
        return ngettext("{count} move was a slip.", "{count} moves were slips.", slips)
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


def cost(judged: Judgement) -> str:
    """Compare a move with the best. Only a slip gets a figure: a smaller gap may be noise."""
    if judged.kind:
        return _("it gives up {share}", share=rough_share(1 - judged.share_kept))
    if judged.share_kept < 1:
        return _("{move} is about as good as {best}", move=judged.move, best=judged.best)
    return _("no move is better than {move}", move=judged.move)


def costs(judged: list[Judgement]) -> str:
    """Say which moves are no slip, and what each of the others gives up compared with the best."""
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
