"""What `analyze` and `review` found, for a person to read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from notation.language import _
from scorpion_cli.render.text import as_sentence

if TYPE_CHECKING:
    from scorpion_cli import Judgement, Review


def findings(found: Review) -> list[str]:
    """The marked moves, then where and why the game was lost, and the verdict."""
    analysis = found.analysis
    lines = [_marked(number, each) for number, each in enumerate(found.moves, 1) if each.mark]
    if found.moves and not any(each.mark not in (None, "!") for each in found.moves):
        lines.append(as_sentence(_("on the face-up cards, no move was a poor choice")))
    if analysis.losing_move:
        lines.append(as_sentence(analysis.reason))
    if found.why:
        lines.append(as_sentence(_("why: {reason}", reason=found.why)))
    return [*lines, as_sentence(found.verdict)]


def odds_of(each: Judgement) -> str:
    if each.keeps is None or each.best_keeps is None:
        return ""
    if each.keeps >= each.best_keeps:
        return _("keeps {keeps:.0%} of the chances, the most of any move", keeps=each.keeps)
    return _(
        "keeps {keeps:.0%} of the chances; {best} keeps {best_keeps:.0%}",
        keeps=each.keeps,
        best=each.best,
        best_keeps=each.best_keeps,
    )


def _marked(number: int, each: Judgement) -> str:
    return f"{number:3}. {f'{each.move}{each.mark}':8} {odds_of(each)}"
