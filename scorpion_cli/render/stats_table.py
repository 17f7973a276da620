"""A player's results as a table and as JSON."""

from notation.language import _, ngettext
from notation.variants import Variant
from scorpion_cli.render.json_lines import Object, text_or_null
from scorpion_cli.render.text import duration
from scorpion_cli.storage.stats import Best, Stats


def _counts() -> dict[str, str]:
    return {
        "played": _("played"),
        "won": _("won"),
        "won_with_help": _("won with help"),
        "lost": _("lost"),
        "unfinished": _("unfinished"),
        "streak": _("streak"),
        "best_streak": _("best streak"),
    }


def stats_object(variant: Variant, stats: Stats) -> Object:
    best = stats.best and stats.best._asdict() | {"seed": text_or_null(stats.best.seed)}
    return {"variant": variant, **{key: getattr(stats, key) for key in _counts()}, "best": best}


def stats_table(stats: dict[Variant, Stats]) -> str:
    if not any(each.played for each in stats.values()):
        return _("No games yet. Start one with: scorpion play")
    lines = [" " * 14 + "".join(f"{variant:>9}" for variant in stats)]
    for key, label in _counts().items():
        lines.append(f"{label:14}" + "".join(f"{getattr(each, key):9}" for each in stats.values()))
    lines.append("")
    lines += (_best(variant, each.best) for variant, each in stats.items() if each.best)
    lines.append(_("Streaks and best games count only the wins with no hint and no undo."))
    return "\n".join(lines)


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
