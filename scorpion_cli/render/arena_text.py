"""The final report of `arena`: a table of the bots, how each pair compares, and any failures."""

from collections.abc import Iterator
from typing import Any

from notation.language import _, decimal, grouped, sentences
from notation.syntax.escapes import visible
from scorpion_cli.batch.intervals import SIGNIFICANCE_LEVEL
from scorpion_cli.render.aligned import table_lines

# These are one bot's figures, under the keys that `arena --json` prints.
Summary = dict[str, Any]


def arena_lines(summaries: list[Summary]) -> Iterator[str]:
    headings = [
        _("bot"),
        _("games"),
        _("won"),
        _("95% interval"),
        _("score"),
        _("resigned"),
        _("forfeits"),
        _("ms/move"),
    ]
    rows = [_row(summary) for summary in summaries]
    yield from table_lines([headings, *rows], numbers=range(1, len(headings)))
    for index, summary in enumerate(summaries):
        # "versus" has an entry for each other bot. Those before this bot were compared already.
        for versus in summary["versus"][index:]:
            yield _comparison(summary["bot"], versus)
    for summary in summaries:
        yield from _troubles(summary)


def _row(summary: Summary) -> list[str]:
    share_won = summary["won"] / max(1, summary["games"])
    low = decimal(summary["low"], ".1%")
    high = decimal(summary["high"], ".1%")
    return [
        visible(summary["bot"]),
        grouped(summary["games"]),
        decimal(share_won, ".1%"),
        f"{low}-{high}",
        decimal(summary["mean_score"], ".1f"),
        grouped(summary["resigned"]),
        grouped(summary["forfeits"]),
        decimal(summary["ms_a_move"], ".2f"),
    ]


def _comparison(bot: str, versus: dict[str, Any]) -> str:
    split = _(
        "only {one} won {wins}, and only {other} won {losses}",
        one=visible(bot),
        wins=grouped(versus["only_won"]),
        other=visible(versus["bot"]),
        losses=grouped(versus["only_lost"]),
    )
    could_be_chance = versus["p"] >= SIGNIFICANCE_LEVEL
    verdict = _("that could be chance") if could_be_chance else _("that is hardly chance")
    return f"{sentences(split, verdict)} (p = {decimal(versus['p'], '.2g')})"


def _troubles(summary: Summary) -> Iterator[str]:
    bot = summary["bot"]
    if summary["games"] and summary["resigned"] == summary["games"]:
        said = _("{bot} resigned every game; if it is a function, it may lack its return", bot=bot)
        yield visible(said)
    reason = summary["first_forfeit"]
    if reason:
        yield visible(_("the first forfeit of {bot}: {reason}", bot=bot, reason=reason))
