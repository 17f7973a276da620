"""The closing words of `survey` and `arena`."""

from collections.abc import Iterator

from notation.language import _, grouped, ngettext, sentences
from notation.rules import StockRule
from notation.syntax.escapes import visible
from notation.variants import Variant
from scorpion_cli.batch.arena import Standings
from scorpion_cli.batch.intervals import chance_of_a_split, interval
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
            "{share:.2%} can be won (95% interval: {low:.2%} to {high:.2%})",
            share=found["winnable"] / deals,
            low=found["low"],
            high=found["high"],
        )
    names = {"gentle": _("gentle"), "medium": _("medium"), "tough": _("tough")}
    for level, name in names.items() if totals.levels else ():
        count = totals.levels[level]
        bar = "█" * round(_BAR_WIDTH * count / max(totals.levels.values())) if chart else ""
        yield f"{name:8}{grouped(count):>7} {bar}".rstrip()


def arena_lines(standings: Standings) -> Iterator[str]:
    rows = [[_("bot"), _("games"), _("won"), _("95% interval"), _("score"), _("forfeits")]]
    rows[0].append(_("ms a move"))
    for each in standings.each:
        low, high = interval(each.won, 0, each.games)
        games = max(1, each.games)
        name = visible(each.bot if len(each.bot) <= 18 else f"...{each.bot[-15:]}")
        won = [grouped(each.games), f"{each.won / games:.1%}", f"{low:.1%}-{high:.1%}"]
        pace = f"{1000 * each.seconds / max(1, each.moves):.2f}"
        rows.append([name, *won, f"{each.score / games:.1f}", grouped(each.forfeits), pace])
    yield from table_lines(rows, numbers=range(1, len(rows[0])))
    for one, wins, other, losses in standings.pairs():
        chance = chance_of_a_split(wins, losses)
        split = _(
            "only {one} won {wins}, and only {other} won {losses}",
            one=visible(one),
            wins=grouped(wins),
            other=visible(other),
            losses=grouped(losses),
        )
        is_chance = chance >= _SIGNIFICANCE_LEVEL
        verdict = _("that could be chance") if is_chance else _("that is hardly chance")
        yield f"{sentences(split, verdict)} (p = {chance:.2g})"
    for each in standings.each:
        if reason := each.first_forfeit:
            yield visible(_("the first forfeit of {bot}: {reason}", bot=each.bot, reason=reason))
