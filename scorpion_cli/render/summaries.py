"""What many games add up to: the closing words of `survey` and `arena`, and a player's results."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from notation import StockRule, Variant
from notation.language import _, decimal, grouped, ngettext, sentences, shown
from notation.syntax.escapes import visible
from scorpion_cli.advice.dealing import Level
from scorpion_cli.batch.intervals import SIGNIFICANCE_LEVEL
from scorpion_cli.batch.survey import Totals
from scorpion_cli.render.aligned import table_lines
from scorpion_cli.render.json_lines import Object, text_or_null
from scorpion_cli.render.text import duration
from scorpion_cli.storage.results import Best, Stats

_BAR_WIDTH = 40
_STATS_WIDTH = 79  # a name that would make the table wider takes a line of its own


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
    rows = [[_("bot"), _("games"), _("won"), _("95% interval"), _("score")]]
    rows[0] += _("resigned"), _("forfeits"), _("ms/move")
    for each in summaries:
        name = visible(each["bot"] if len(each["bot"]) <= 14 else f"...{each['bot'][-11:]}")
        shares = each["won"] / max(1, each["games"]), each["low"], each["high"]
        won, low, high = (decimal(share, ".1%") for share in shares)
        score, pace = decimal(each["mean_score"], ".1f"), decimal(each["ms_a_move"], ".2f")
        games, *ends = (grouped(each[key]) for key in ("games", "resigned", "forfeits"))
        rows.append([name, games, won, f"{low}-{high}", score, *ends, pace])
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
        is_chance = other["p"] >= SIGNIFICANCE_LEVEL
        verdict = _("that could be chance") if is_chance else _("that is hardly chance")
        yield f"{sentences(split, verdict)} (p = {decimal(other['p'], '.2g')})"
    for each in summaries:
        if each["resigned"] == each["games"] > 0:
            said = _(
                "{bot} resigned every game; if it is a function, it may lack its return",
                bot=each["bot"],
            )
            yield visible(said)
        if reason := each["first_forfeit"]:
            yield visible(_("the first forfeit of {bot}: {reason}", bot=each["bot"], reason=reason))


def _counts() -> dict[str, str]:
    return {
        "played": _("played"),
        "won": _("won"),
        "won_with_help": _("with help"),
        "lost": _("lost"),
        "unfinished": _("open"),
        "streak": _("streak"),
        "best_streak": _("longest"),
        "best_score": _("top score"),
    }


def stats_object(variant: Variant, stats: Stats) -> Object:
    best = stats.best and stats.best._asdict() | {"seed": text_or_null(stats.best.seed)}
    return {"variant": variant, "share_won": stats.share_won, **asdict(stats), "best": best}


def stats_table(stats: dict[Variant, Stats]) -> str:
    stats = {variant: each for variant, each in stats.items() if each.played}
    if not stats:
        return _("No games yet. Start one with: scorpion play")
    rows = [["", *_counts().values()]]
    room = _STATS_WIDTH - len("  ".join(rows[0]))
    for variant, each in stats.items():
        cells = ["-" if (count := getattr(each, key)) is None else str(count) for key in _counts()]
        name = shown(variant)
        rows += [[name], ["", *cells]] if len(name) > room else [[name, *cells]]
    lines = [*table_lines(rows, numbers=range(1, len(rows[0]))), ""]
    shares = {name: each.share_won for name, each in stats.items() if each.share_won is not None}
    if text := ", ".join(f"{shown(name)} {share:.0%}" for name, share in shares.items()):
        lines.append(_("share of finished games won: {shares}", shares=text))
    lines += (_best(variant, each.best) for variant, each in stats.items() if each.best)
    note = _(
        "A win is with help unless it came at the first try, with no hint and no undo.\n"
        "Such a win ends a streak. Each deal is counted as won once, and as lost once."
    )
    return "\n".join([*lines, note])


def _best(variant: Variant, best: Best) -> str:
    time = duration(best.seconds)
    if best.seed is None:
        return ngettext(
            "best {variant} game: {count} move in {time}",
            "best {variant} game: {count} moves in {time}",
            best.moves,
            variant=variant,
            time=time,
        )
    return ngettext(
        "best {variant} game: deal {seed}, {count} move in {time}",
        "best {variant} game: deal {seed}, {count} moves in {time}",
        best.moves,
        variant=variant,
        seed=best.seed,
        time=time,
    )
