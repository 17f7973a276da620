"""The closing words of `survey` and `arena`."""

from collections.abc import Iterator
from typing import Any

from notation.language import _, decimal, grouped, ngettext, sentences, shown
from notation.rules import StockRule
from notation.syntax.escapes import visible
from notation.variants import Variant
from scorpion_cli.advice.ease import Level
from scorpion_cli.batch.survey import Totals
from scorpion_cli.render.table import table_lines

_BAR_WIDTH = 40
_SIGNIFICANCE_LEVEL = 0.05


def survey_lines(
    totals: Totals, seeds: range | None, rules: tuple[Variant, StockRule], chart: bool
) -> Iterator[str]:
    found = totals.summary()
    deals = found["deals"]
    if seeds and deals:
        yield ngettext(
            "{count} deal, {first} to {last} ({variant}, stock rule {stock_rule})",
            "{count} deals, {first} to {last} ({variant}, stock rule {stock_rule})",
            deals,
            first=seeds.start,
            last=seeds.start + deals - 1,
            variant=rules[0],
            stock_rule=rules[1],
        )
    else:
        yield ngettext("{count} deal", "{count} deals", deals)
    yield _(
        "{winnable} winnable, {unwinnable} unwinnable, {unknown} unknown",
        winnable=grouped(found["winnable"]),
        unwinnable=grouped(found["unwinnable"]),
        unknown=grouped(found["unknown"]),
    )
    if deals:
        yield _(
            "{share} can be won (95% interval: {low} to {high})",
            share=decimal(found["winnable"] / deals, ".2%"),
            low=decimal(found["low"], ".2%"),
            high=decimal(found["high"], ".2%"),
        )
    for level in Level if totals.levels else ():
        count = totals.levels[level]
        bar = "█" * round(_BAR_WIDTH * count / max(totals.levels.values())) if chart else ""
        yield f"{shown(level):8}{grouped(count):>7} {bar}".rstrip()


def arena_lines(summaries: list[dict[str, Any]]) -> Iterator[str]:
    rows = [[_("bot"), _("games"), _("won"), _("95% interval"), _("score"), _("forfeits")]]
    rows[0].append(_("ms a move"))
    for each in summaries:
        name = visible(each["bot"] if len(each["bot"]) <= 18 else f"...{each['bot'][-15:]}")
        shares = each["won"] / max(1, each["games"]), each["low"], each["high"]
        won, low, high = (decimal(share, ".1%") for share in shares)
        score, pace = decimal(each["mean_score"], ".1f"), decimal(each["ms_a_move"], ".2f")
        games, forfeits = grouped(each["games"]), grouped(each["forfeits"])
        rows.append([name, games, won, f"{low}-{high}", score, forfeits, pace])
    yield from table_lines(rows, numbers=range(1, len(rows[0])))
    pairs = ((each, other) for at, each in enumerate(summaries) for other in each["versus"][at:])
    for each, other in pairs:
        split = _(
            "only {one} won {wins}, and only {other} won {losses}",
            one=visible(each["bot"]),
            wins=grouped(other["only_won"]),
            other=visible(other["bot"]),
            losses=grouped(other["only_lost"]),
        )
        is_chance = other["p"] >= _SIGNIFICANCE_LEVEL
        verdict = _("that could be chance") if is_chance else _("that is hardly chance")
        yield f"{sentences(split, verdict)} (p = {decimal(other['p'], '.2g')})"
    for each in summaries:
        if reason := each["first_forfeit"]:
            yield visible(_("the first forfeit of {bot}: {reason}", bot=each["bot"], reason=reason))
