"""A lesson in words: at most two short sentences, each of which is translated whole.

A lesson says why a slip, a move that is clearly worse than the best, is worse. `lessons.py`
describes each claim that it can make.
"""

from notation import Result
from notation.language import _, all_of, as_sentence, ngettext
from scorpion_cli.advice import lessons
from scorpion_cli.advice.lessons import Lesson, SlipKind
from scorpion_cli.advice.tracing import Hitch, Stop
from scorpion_cli.advice.wording import line_in_words
from scorpion_cli.engine.foresight import foreseen, foreseen_after, turned_columns

_MOST_WAITS_TOLD = 3


def lesson_in_words(lesson: Lesson) -> str:
    match lesson.claim:
        case lessons.TiesKnot() as claim:
            said = _knot(lesson, claim)
        case lessons.CutsChain() as claim:
            said = [_chain_that_was_there(lesson, claim), _what_stops_it(claim.stop)]
        case lessons.DealsEarly():
            said = [_dealing_early(lesson), _better_plan(lesson)]
        case lessons.SpendsColumn():
            said = _spent_column(lesson)
        case lessons.LeavesFewerColumns() as claim:
            said = _fewer_columns(lesson, claim)
        case lessons.Buries() as claim:
            said = _burial(lesson, claim)
        case lessons.LosesChain() as claim:
            said = _lost_chain(lesson, claim)
        case lessons.MisgivesColumn() as claim:
            said = _misgiven_column(lesson, claim)
        case lessons.ShowsNothing():
            said = [_nothing_shows(lesson), _better_plan(lesson)]
    return " ".join(said)


def _knot(lesson: Lesson, claim: lessons.TiesKnot) -> list[str]:
    slip = lesson.played[0]
    knot = claim.knot
    if claim.kings:
        lost = _("After {slip} the game is lost, since too few columns can be emptied.", slip=slip)
        if knot.has_no_hole:
            lost = _("After {slip} the game is lost, since no column can be emptied.", slip=slip)
        in_the_way = ngettext(
            "The {kings} needs an empty column, to free the card under it.",
            "The {kings} need empty columns, to free the cards under them.",
            len(claim.kings),
            kings=all_of(claim.kings),
        )
        return [lost, in_the_way]
    tied = _("{slip} ties a knot, so the game is lost.", slip=slip)
    if knot.has_no_hole and knot.ring:
        tied = _("{slip} ties a knot, with no column to be emptied.", slip=slip)
    return [tied, _cards_that_wait(claim)]


def _cards_that_wait(claim: lessons.TiesKnot) -> str:
    knot = claim.knot
    if 0 < len(knot.ring) <= _MOST_WAITS_TOLD:
        return as_sentence(knot.waits)
    if knot.ring:
        return _(
            "Each of the {cards} must wait for the next to move, and the last for the first.",
            cards=all_of(knot.ring),
        )
    if claim.buried:
        return _(
            "The {card} needs the {needed}, which is in its own tail, and no card between them can"
            " ever move.",
            card=claim.buried,
            needed=claim.buried.builds_on,
        )
    return _("Nothing can ever free the {card}.", card=knot.stuck[0])


def _chain_that_was_there(lesson: Lesson, claim: lessons.CutsChain) -> str:
    moves = line_in_words(claim.moves)
    if claim.is_played:
        return _(
            "{moves} would have turned up a card in column {column}.",
            moves=moves,
            column=claim.column,
        )
    return _(
        "Column {column} had the chain {moves}, and the better plan, {plan}, leaves it one.",
        plan=line_in_words(lesson.better),
        column=claim.column,
        moves=moves,
    )


def _what_stops_it(stop: Stop | None) -> str:
    if stop is None:
        return _("Now that column has no chain.")
    card = stop.card
    if stop.hitch is Hitch.NO_COLUMN:
        return _("Now no empty column is left for the {card}.", card=card)
    if stop.after:
        return _(
            "Now {moves} would put the {needed} in the tail of the {card}, which needs it.",
            moves=line_in_words(stop.after),
            needed=card.builds_on,
            card=card,
        )
    return _(
        "Now the {needed} lies in the tail of the {card}, which needs it.",
        needed=card.builds_on,
        card=card,
    )


def _dealing_early(lesson: Lesson) -> str:
    if lesson.kind is SlipKind.IDLE:
        return _("The stock covers the ends of the first columns, while there is a chain to play.")
    return _("The stock covers the ends of the first columns too soon.")


def _spent_column(lesson: Lesson) -> list[str]:
    slip = lesson.played[0]
    if lesson.kind is SlipKind.IDLE:
        spent = _("{slip} spends an empty column, and shortens no chain.", slip=slip)
    elif turned_columns(foreseen(lesson.view, slip)):
        spent = _("{slip} turns up a card, but spends an empty column on it.", slip=slip)
    else:
        spent = _("{slip} spends an empty column that can be kept for later.", slip=slip)
    plan = line_in_words(lesson.better)
    column = _turned_column(lesson)
    if column:
        better = _(
            "Better is {plan}, which turns up a card in column {column} and spends none.",
            plan=plan,
            column=column,
        )
    else:
        better = _("Better is {plan}, which spends none.", plan=plan)
    return [spent, better]


def _fewer_columns(lesson: Lesson, claim: lessons.LeavesFewerColumns) -> list[str]:
    line = line_in_words(lesson.played)
    fewer = ngettext(
        "The best plan from there, {line}, leaves {count} empty column.",
        "The best plan from there, {line}, leaves {count} empty columns.",
        claim.after_slip,
        line=line,
    )
    if not claim.after_slip:
        fewer = _("The best plan from there, {line}, leaves no empty column.", line=line)
    better = ngettext(
        "Better is {plan}, which leaves {count} empty column.",
        "Better is {plan}, which leaves {count} empty columns.",
        claim.after_better,
        plan=line_in_words(lesson.better),
    )
    return [fewer, better]


def _burial(lesson: Lesson, claim: lessons.Buries) -> list[str]:
    slip = lesson.played[0]
    card = claim.card
    if claim.move != slip:
        buried = _(
            "The best plan from there, {line}, puts the {needed} in the tail of the {card}, which"
            " needs it.",
            line=line_in_words(lesson.played),
            needed=card.builds_on,
            card=card,
        )
    elif lesson.kind is SlipKind.IDLE:
        buried = _(
            "{slip} shortens no chain, and puts the {needed} in the tail of the {card}, which needs"
            " it.",
            slip=slip,
            needed=card.builds_on,
            card=card,
        )
    else:
        buried = _(
            "{slip} puts the {needed} in the tail of the {card}, which needs it.",
            slip=slip,
            needed=card.builds_on,
            card=card,
        )
    plan = line_in_words(lesson.better)
    column = _turned_column(lesson)
    if column:
        better = _(
            "Better is {plan}, which turns up a card in column {column} and buries none.",
            plan=plan,
            column=column,
        )
    else:
        better = _("Better is {plan}, which buries no card.", plan=plan)
    return [buried, better]


def _lost_chain(lesson: Lesson, claim: lessons.LosesChain) -> list[str]:
    line = line_in_words(lesson.played)
    plan = line_in_words(lesson.better)
    lost = _(
        "The best plan from there, {line}, leaves column {column} no chain.",
        column=claim.column,
        line=line,
    )
    if claim.is_played:
        return [lost, _("Better is {plan}, which turns up a card there first.", plan=plan)]
    return [lost, _("Better is {plan}, after which that column still has a chain.", plan=plan)]


def _misgiven_column(lesson: Lesson, claim: lessons.MisgivesColumn) -> list[str]:
    given = _(
        "The empty column is better given to the {other} than to the {card}, though the face-up"
        " cards do not show why.",
        other=claim.other,
        card=lesson.played[0].card,
    )
    return [given, _better_plan(lesson)]


def _nothing_shows(lesson: Lesson) -> str:
    slip = lesson.played[0]
    if lesson.kind is SlipKind.IDLE:
        return _(
            "{slip} shortens no chain, and the face-up cards do not show what it spoils.", slip=slip
        )
    return _("The face-up cards do not show why {slip} wins less often.", slip=slip)


def _better_plan(lesson: Lesson) -> str:
    plan = line_in_words(lesson.better)
    column = _turned_column(lesson)
    if column:
        return _(
            "Better is {plan}, which turns up a card in column {column}.", plan=plan, column=column
        )
    if foreseen_after(lesson.view, lesson.better).status is Result.WON:
        return _("Better is {plan}, which wins the game.", plan=plan)
    return _("Better is {plan}.", plan=plan)


def _turned_column(lesson: Lesson) -> int | None:
    """Give the column in which the better plan turns up a card, if it does."""
    return next(iter(turned_columns(foreseen_after(lesson.view, lesson.better))), None)
