"""What `hint` and `review` found, for a person to read."""

from collections.abc import Iterator

from notation.language import _, ngettext, sentences, shown
from scorpion_cli.advice.judging import Judgement
from scorpion_cli.advice.odds import Odds
from scorpion_cli.advice.review import Review
from scorpion_cli.advice.wording import chance_in_words, gives_up, percent
from scorpion_cli.render.text import as_sentence


def verdict_lines(found: Review) -> list[str]:
    lines = [as_sentence(found.verdict)]
    if found.why and not any(found.why in (each.lesson or "") for each in found.moves):
        lines.append(as_sentence(_("why: {reason}", reason=found.why)))
    if better := found.analysis.better:
        lines.append(_("In its place, {move} would have won.", move=better))
    return lines


def findings(found: Review) -> list[str]:
    """The verdict, the accuracy, and each slip with its lesson."""
    lines = verdict_lines(found)
    if found.accuracy is not None:
        lines += ["", accuracy_line(found.slips, found.accuracy, found.unweighed)]
    for number, each in enumerate(found.moves, 1):
        if each.lesson:
            lines.append(f"{number:3}. {shown(each.move)}{each.mark}  {cost(each)}")
            lines.append(f"     {each.lesson}")
    return lines


def accuracy_line(slips: int, accuracy: float, unweighed: int = 0) -> str:
    if not slips and unweighed:
        return _("No move that could be weighed was a slip.")
    if not slips:
        return _("No move was a slip: your choices kept all of your chances.")
    return ngettext(
        "Accuracy: with {count} slip, your choices kept {share} of your chances.",
        "Accuracy: with {count} slips, your choices kept {share} of your chances.",
        slips,
        share=percent(accuracy),
    )


def odds_of(each: Judgement) -> str:
    """The chance before a move, and what the move cost."""
    chance = _("before this move, {chance}", chance=chance_in_words(each.chance))
    return sentences(chance, None if each.keeps is None else cost(each))


def grade_lines(grade: Judgement) -> list[str]:
    """What a drill says of an answer."""
    if grade.keeps is None:
        return [_("{move} is no slip: no move was found to keep more.", move=grade.move)]
    if grade.lesson:
        move = f"{shown(grade.move)}{grade.mark}"
        return [_("Not this one. {move}: {cost}.", move=move, cost=cost(grade)), grade.lesson]
    if grade.keeps < (grade.best_keeps or 0):
        return [_("Correct, {move} is good enough: {cost}.", move=grade.move, cost=cost(grade))]
    return [_("Correct: {cost}.", cost=cost(grade))]


def cost(each: Judgement) -> str:
    keeps, best_keeps = each.keeps or 0, each.best_keeps or 0
    if keeps >= best_keeps:
        least = _("no move that was weighed gives up less") if keeps < 1 else None
        return sentences(gives_up(each.move, keeps, follows_the_chance=False), least)
    share = percent(1 - keeps / best_keeps)
    return _(
        "it gives up {share} of the chance to win that {best} keeps", share=share, best=each.best
    )


def costs(odds: Odds) -> Iterator[str]:
    """What each move gives up, with the moves of one cost together."""
    moves: dict[str, list[str]] = {}
    for move, keeps in odds.keeps.items():
        lost = _("nothing") if keeps == 1 else percent(1 - keeps) if keeps else _("all of it")
        moves.setdefault(lost, []).append(shown(move))
    if moves:
        each = "; ".join(f"{', '.join(names)}: {lost}" for lost, names in moves.items())
        yield _("How much of the chance to win each move gives up: {costs}.", costs=each)
    if moves and not odds.whole:
        yield _("Other moves into an empty column were not weighed.")
