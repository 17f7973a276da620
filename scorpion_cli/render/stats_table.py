"""A player's results as a table and as JSON."""

from notation.language import _, ngettext, shown
from notation.variants import Variant
from scorpion_cli.render.json_lines import Object, text_or_null
from scorpion_cli.render.table import table_lines
from scorpion_cli.render.text import duration
from scorpion_cli.storage.stats import Best, Stats

_WIDTH = 79  # a name that would make the table wider takes a line of its own


def _counts() -> dict[str, str]:
    return {
        "played": _("played"),
        "won": _("won"),
        "won_with_help": _("helped"),
        "lost": _("lost"),
        "unfinished": _("open"),
        "streak": _("streak"),
        "best_streak": _("longest"),
        "best_score": _("top score"),
    }


def stats_object(variant: Variant, stats: Stats) -> Object:
    best = stats.best and stats.best._asdict() | {"seed": text_or_null(stats.best.seed)}
    counts = {key: getattr(stats, key) for key in _counts()}
    return {"variant": variant, "share_won": stats.share_won, **counts, "best": best}


def stats_table(stats: dict[Variant, Stats], only_played: bool) -> str:
    stats = {variant: each for variant, each in stats.items() if each.played or not only_played}
    if not any(each.played for each in stats.values()):
        return _("No games yet. Start one with: scorpion play")
    rows = [["", *_counts().values()]]
    room = _WIDTH - len("  ".join(rows[0]))
    for variant, each in stats.items():
        cells = ["-" if (count := getattr(each, key)) is None else str(count) for key in _counts()]
        name = shown(variant)
        rows += [[name], ["", *cells]] if len(name) > room else [[name, *cells]]
    lines = [*table_lines(rows, numbers=range(1, len(rows[0]))), ""]
    shares = {name: each.share_won for name, each in stats.items() if each.share_won is not None}
    if text := ", ".join(f"{shown(name)} {share:.0%}" for name, share in shares.items()):
        lines.append(_("share of finished games won: {shares}", shares=text))
    lines += (_best(variant, each.best) for variant, each in stats.items() if each.best)
    note = _("A helped win had a hint or an undo, and counts for no streak and no best game.")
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
