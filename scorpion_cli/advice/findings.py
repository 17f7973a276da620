"""What a review finds: where and why a game was lost, with a mistake told from bad luck.

The losing move is the one after which the game could no longer be won, as the cards really lay. A
slip is a move that was clearly worse than the best, on what the player could see.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from math import prod

from notation import Move
from notation.language import _, ngettext, sentences
from notation.moves import BAD_MARKS
from scorpion_cli.advice.judging import Judgement
from scorpion_cli.advice.losing_move import Analysis
from scorpion_cli.advice.luck import UnluckyCard
from scorpion_cli.advice.wording import rough_share
from scorpion_cli.solver.dead_end import DeadEnd
from scorpion_cli.solver.obstacles import Obstacle


class Cause(StrEnum):
    """Why a game was lost: the deal, a poor choice, or a sound choice that turned out badly."""

    DEAL = "deal"
    MISTAKE = "mistake"
    BAD_LUCK = "bad-luck"


@dataclass(frozen=True)
class Review:
    """What `review` finds: where and why a game was lost, and a `Judgement` of each move."""

    analysis: Analysis
    dead_end: DeadEnd | None = field(default=None, repr=False)
    """Where play leads after the losing move, or from the start of a deal that cannot be won."""
    losing: Judgement | None = None
    """The judgement of the losing move."""
    obstacle: Obstacle | None = field(default=None, repr=False)
    """What the losing move put in the way of the win, unless it lost by bad luck."""
    unlucky_card: UnluckyCard | None = field(default=None, repr=False)
    moves: tuple[Judgement, ...] = ()
    chances: tuple[float | None, ...] = ()
    """The chance to win at the start, and after each move."""
    is_cut_short: bool = False
    """Whether the review reached its limit of work, so that some moves were not judged."""
    is_played_out: bool = False
    """Whether the game is won, or has no chance left."""

    @property
    def cause(self) -> Cause | None:
        """Why the game was lost. None if it was not, or if the cause is not known."""
        if self.losing:
            return cause_of(self.losing)
        return Cause.DEAL if self.analysis.winnable is False else None

    @property
    def is_decided(self) -> bool:
        return self.analysis.decided and not self.is_cut_short

    @property
    def slips(self) -> int:
        return sum(bool(each.kind) for each in self.moves)

    @property
    def unweighed(self) -> int:
        """How many moves the budget was too small for."""
        return sum(map(_is_unweighed, self.moves))

    @property
    def accuracy(self) -> float | None:
        """The share of its chances that the player's choices kept."""
        if self.moves and self.unweighed == len(self.moves):
            return None
        return float(prod(each.share_kept for each in self.moves if each.kind))

    @property
    def final_accuracy(self) -> float | None:
        """The accuracy, or None unless the game is played out, since a short game has few slips."""
        return self.accuracy if self.moves and self.is_played_out else None

    @property
    def why(self) -> str | None:
        """What makes the game hopeless after the losing move, or from the start."""
        if self.losing and self.cause is Cause.BAD_LUCK:
            return self._why_it_was_luck(self.losing.move)
        if self.obstacle:
            return self.obstacle.reason
        if self.analysis.is_veiled and not self.dead_end and (self.losing or self.cause):
            return _("that depends on cards which are still hidden")
        return self.dead_end and self.dead_end.cause

    def _why_it_was_luck(self, move: Move) -> str:
        if self.analysis.is_veiled:
            return _("that depends on cards which are still hidden")
        if self.unlucky_card is None:
            return _("{move} wins where the hidden cards lie in other ways", move=move)
        card, column, other = self.unlucky_card
        if column is None:
            return _(
                "you could not see that the {card} was in the stock; had it changed places with"
                " the hidden {other}, {move} would have won",
                card=card,
                other=other,
                move=move,
            )
        return _(
            "you could not see that the {card} lay face down in column {column}; had it changed"
            " places with the hidden {other}, {move} would have won",
            card=card,
            column=column,
            other=other,
            move=move,
        )

    @property
    def losing_move_in_words(self) -> str:
        """As `Analysis.reason`, but a move that lost by bad luck is not blamed."""
        if self.cause is not Cause.BAD_LUCK:
            return self.analysis.reason
        return _(
            "as the hidden cards lay, move {number}, {move}, lost and {better} would have won",
            number=self.analysis.losing_move,
            move=self.analysis.move,
            better=self.analysis.better,
        )

    @property
    def proof(self) -> str | None:
        """The proof that the game is lost, which `why` only sums up."""
        return self.dead_end and self.dead_end.proof

    @property
    def why_not_the_best(self) -> str | None:
        """Why the win starts with another move than the best one, if it does."""
        best = self.losing.best if self.losing else None
        better = self.analysis.better
        if best in (None, self.analysis.move, better):
            return None
        return _(
            "as the cards lay {best} would have lost too, and {better} won",
            best=best,
            better=better,
        )

    @property
    def verdict(self) -> str:
        said = self.analysis.reason
        if self.losing:
            said = _choice_in_words(self.losing, self.analysis.losing_move or 0)
        elif self.cause:
            said = _("it was the deal: no play could have won it")
        return sentences(said, self.why_not_the_best, _out_of_budget(self.unweighed))


def _is_unweighed(judged: Judgement) -> bool:
    """Whether the budget was too small to judge a move. With no chance to win, none is judged."""
    return judged.keeps is None and judged.chance != 0


def cause_of(losing: Judgement) -> Cause | None:
    if _is_unweighed(losing):
        return None
    return Cause.MISTAKE if losing.mark in BAD_MARKS else Cause.BAD_LUCK


def _out_of_budget(moves: int) -> str | None:
    said = ngettext(
        "the budget ran out, so {count} move was not weighed",
        "the budget ran out, so {count} moves were not weighed",
        moves,
    )
    return said if moves else None


def _choice_in_words(judged: Judgement, number: int) -> str:
    move = judged.move
    if _is_unweighed(judged):
        return _(
            "move {number}, {move}, lost the game; the budget was too small to weigh it",
            number=number,
            move=move,
        )
    if judged.share_kept >= 1:
        return _(
            "it was bad luck: on the face-up cards move {number}, {move}, was as good as any",
            number=number,
            move=move,
        )
    if not judged.kind:
        return _(
            "it was bad luck: on the face-up cards move {number}, {move}, was no slip",
            number=number,
            move=move,
        )
    share = rough_share(1 - judged.share_kept)
    if cause_of(judged) is Cause.MISTAKE:
        return _(
            "it was a mistake: move {number}, {move}, gave up {share}",
            number=number,
            move=move,
            share=share,
        )
    return _(
        "it was mostly bad luck: move {number}, {move}, gave up {share}",
        number=number,
        move=move,
        share=share,
    )
