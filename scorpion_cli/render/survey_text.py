"""The final report of `survey`: how many of its deals can be won."""

from collections import Counter
from collections.abc import Iterator

from notation import StockRule, Variant
from notation.language import _, decimal, grouped, ngettext, shown
from scorpion_cli.advice.levels import Level
from scorpion_cli.batch.survey import Totals

_BAR_WIDTH = 40


def survey_lines(
    totals: Totals, seeds: range | None, rules: tuple[Variant, StockRule], draws_bars: bool
) -> Iterator[str]:
    """Yield the report's lines. `seeds` is the deals' numbers if they are one range, else None."""
    variant, stock_rule = rules
    found = totals.summary()
    deals = found["deals"]
    if seeds and deals:
        yield ngettext(
            "{count} deal, {first} to {last} ({variant}, stock rule {stock_rule})",
            "{count} deals, {first} to {last} ({variant}, stock rule {stock_rule})",
            deals,
            first=seeds.start,
            last=seeds.start + deals - 1,
            variant=variant,
            stock_rule=stock_rule,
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
    if totals.levels:
        yield from _level_lines(totals.levels, draws_bars)


def _level_lines(counts: Counter[str], draws_bars: bool) -> Iterator[str]:
    most = max(counts.values())
    for level in Level:
        count = counts[level]
        bar = "█" * round(_BAR_WIDTH * count / most) if draws_bars else ""
        yield f"{shown(level):8}{grouped(count):>7} {bar}".rstrip()
