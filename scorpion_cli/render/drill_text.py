"""What a drill says: its questions, grades and hints, and the player's length.

An exercise of a drill asks for a chain, which is a series of moves that turns up a face-down card.
The player's length is how many moves the chains of their new exercises have. A slip is a move that
gives up enough of the player's chances to be marked `?!`, `?` or `??`, as in chess.
"""

from datetime import date

from notation.language import _, as_sentence, listed, ngettext, shown
from notation.syntax.escapes import visible
from scorpion_cli.advice.hints import Hint
from scorpion_cli.advice.wording import percent, purpose
from scorpion_cli.play.events import Graded
from scorpion_cli.play.exercises import Exercise
from scorpion_cli.play.length import LONGEST, SHARE_WON
from scorpion_cli.render.chain_text import advice_for_no_chain, trace_text
from scorpion_cli.render.review_text import cost


def source_of(exercise: Exercise) -> str:
    """Say where an exercise comes from, or when it was missed."""
    number = exercise.move_number
    if exercise.missed_days_ago is not None:
        return _when_missed(exercise.missed_days_ago)
    if not number:
        return _("from a new deal")
    if exercise.file:
        return _("{file}, move {number}", file=visible(exercise.file), number=number)
    try:
        day = date.fromisoformat(exercise.date)
    except ValueError:
        return _("a game of yours, move {number}", number=number)
    month = _month_name(day.month)
    return _("your game of {day} {month}, move {number}", day=day.day, month=month, number=number)


def _month_name(month: int) -> str:
    names = _(
        "January February March April May June July August September October November December"
    )
    return names.split()[month - 1]


def _when_missed(days_ago: int) -> str:
    if days_ago == 1:
        return _("missed yesterday")
    if days_ago // 7 == 1:
        return _("missed last week")
    return ngettext("missed {count} day ago", "missed {count} days ago", days_ago)


def question(exercise: Exercise, has_a_chain: bool) -> str:
    if not has_a_chain:
        task = _("No column has a chain here. Play the best plan, up to the deal or the win.")
        return f"{task} {advice_for_no_chain()}"
    if exercise.chain_length is None:
        return _(
            "Play the best plan, up to the move that turns up a card or deals the stock. Start from"
            " a card that lies on face-down ones, and trace back what it needs."
        )
    how = _("Start from a card that lies on face-down ones, and trace back what it needs.")
    if exercise.chain_length == LONGEST:
        task = _("Play the chain of {count} or more moves that turns up a card.", count=LONGEST)
    else:
        task = ngettext(
            "Play the chain of {count} move that turns up a card.",
            "Play the chain of {count} moves that turns up a card.",
            exercise.chain_length,
        )
    return f"{task} {how}"


def worked_example(advice: Hint, is_at_the_start: bool) -> list[str]:
    """Give the paragraphs that take a newcomer through their first chain."""
    if advice.view.variant.kings_only:
        empty_columns = _("Only a king goes into an empty column.")
    else:
        empty_columns = _("An empty column takes any face-up card.")
    rules = [
        _("A card goes on the next higher of its suit, with its tail: all that lies on it."),
        empty_columns,
        _("To win, turn up the face-down cards, by tracing back what a card on them needs."),
    ]
    if not is_at_the_start:
        return [_("{trace} Type {move}.", trace=_tracing(advice), move=advice.move)]
    example = _(
        "{trace} Those moves are a chain: {moves}. Type {move}, which is the card and its column.",
        trace=_tracing(advice),
        moves=listed(advice.plan or ()),
        move=advice.move,
    )
    return [" ".join(rules), example]


def _tracing(advice: Hint) -> str:
    trace = advice.trace
    return trace_text(trace) if trace else ""


def links_text(advice: Hint, count: int) -> str:
    """Give the first `count` links, or steps, of a hint's explanation.

    If `count` is more than there are, also name the move to start with.
    """
    if advice.plan is None:
        return as_sentence(advice.reason)
    trace = advice.trace
    if trace is None:
        return _("The best plan turns up no card. It starts with {move}.", move=advice.move)
    links = trace_text(trace.first_links(count))
    if count <= len(trace.links):
        return links
    conclusion = _("So start with {move}.", move=advice.move)
    return f"{links} {conclusion}"


def answer_text(advice: Hint) -> str:
    if advice.plan is None:
        return as_sentence(advice.reason)
    answer = _("The answer is {moves}.", moves=listed(advice.plan))
    return f"{answer} {_tracing(advice)}".strip()


def reason_of(graded: Graded) -> str:
    """Give a slip's lesson, or what the best plan is for."""
    grade = graded.grade
    return grade.lesson or purpose(graded.game.position, grade.plan or [grade.move], graded.chains)


def grade_lines(graded: Graded) -> list[str]:
    """Give the verdict on a move, and any lesson. Neither gives away the rest of the plan."""
    grade = graded.grade
    view = graded.game.position
    if grade.lesson:
        move = f"{shown(grade.move)}{grade.mark}"
        return [_("{move} is a slip: {cost}.", move=move, cost=cost(grade)), grade.lesson]
    if not graded.is_done:
        return [_words_to_go_on(graded)]
    reason = purpose(view, [grade.move], graded.chains)
    correct = _("Correct. {move}: {reason}.", move=grade.move, reason=reason)
    ending = _("The exercise ends before that move is made.")
    lines = [f"{correct} {ending}"]
    if graded.old_slip:
        slip = graded.old_slip
        lines.append(_("Last time you played {move}. {lesson}", move=slip.move, lesson=slip.lesson))
    return lines


def _words_to_go_on(graded: Graded) -> str:
    move = graded.grade.move
    if not graded.chains:
        return _("{move} is no slip. Go on.", move=move)
    if graded.is_a_step:
        return _("{move} is a step of a chain. Go on, until a card turns up.", move=move)
    return _("{move} is no slip, but no step of the chain either. Go on, or undo it.", move=move)


def length_text(length: int) -> str:
    """Say what the player's length is, and how many deals a player of that length wins."""
    share = percent(SHARE_WON[length])
    if length == LONGEST:
        return _(
            "Your length is {length}, the highest. A player who sees every chain wins about {share}"
            " of the classic deals that can be won.",
            length=length,
            share=share,
        )
    return _(
        "Your length is {length}: you are asked chains of {length} moves. A player who sees those"
        " wins about {share} of the classic deals that can be won, and one who sees any {most}.",
        length=length,
        share=share,
        most=percent(SHARE_WON[LONGEST]),
    )


def score_text(answered: int, right: int, skipped: int) -> str:
    score = _("You answered no exercise.")
    if answered:
        score = ngettext(
            "You got {right} of {count} exercise right.",
            "You got {right} of {count} exercises right.",
            answered,
            right=right,
        )
    if skipped:
        score += " " + _("You skipped {count}.", count=skipped)
    return score
