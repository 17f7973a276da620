"""A player's results in each variant, as `stats` shows them in a table and in JSON."""

from dataclasses import asdict

from notation import Variant
from notation.language import _, ngettext, shown
from scorpion_cli.render.aligned import table_lines
from scorpion_cli.render.json_lines import Object, text_or_null
from scorpion_cli.render.text import duration
from scorpion_cli.storage.results import Best, Stats

# A variant whose name would make the table wider than this gets a line for the name alone.
_TABLE_WIDTH = 79


def stats_object(variant: Variant, stats: Stats) -> Object:
    best = None
    if stats.best:
        best = stats.best._asdict() | {"seed": text_or_null(stats.best.seed)}
    return {"variant": variant, "share_won": stats.share_won, **asdict(stats), "best": best}


def stats_table(stats: dict[Variant, Stats]) -> str:
    played = {variant: each for variant, each in stats.items() if each.played}
    if not played:
        return _("No games yet. Start one with: scorpion play")
    lines = [*_table(played), ""]
    shares = [
        f"{shown(variant)} {each.share_won:.0%}"
        for variant, each in played.items()
        if each.share_won is not None
    ]
    if shares:
        lines.append(_("share of finished games won: {shares}", shares=", ".join(shares)))
    lines += (_best_game(variant, each.best) for variant, each in played.items() if each.best)
    note = _(
        "A win is with help unless it came at the first try, with no hint and no undo.\n"
        "Such a win ends a streak. Each deal is counted as won once, and as lost once."
    )
    return "\n".join([*lines, note])


def _table(stats: dict[Variant, Stats]) -> list[str]:
    headings = _headings()
    first_row = ["", *headings.values()]
    room_for_a_name = _TABLE_WIDTH - len("  ".join(first_row))
    rows = [first_row]
    for variant, each in stats.items():
        counts = [getattr(each, field) for field in headings]
        cells = ["-" if count is None else str(count) for count in counts]
        name = shown(variant)
        if len(name) > room_for_a_name:
            rows.append([name])
            rows.append(["", *cells])
        else:
            rows.append([name, *cells])
    return list(table_lines(rows, numbers=range(1, len(first_row))))


def _headings() -> dict[str, str]:
    """Give the heading of each field of `Stats` that the table shows."""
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


def _best_game(variant: Variant, best: Best) -> str:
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
