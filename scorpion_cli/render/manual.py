"""The texts that ship with the package."""

import locale
import os
from enum import StrEnum

from notation.language import _


class Language(StrEnum):
    EN = "en"
    RU = "ru"


def asset(name: str) -> str:
    from importlib.resources import files

    return (files("scorpion_cli.render") / "data" / name).read_text(encoding="utf-8")


def rules(language: Language | None = None) -> str:
    return asset(f"rules.{language or _language_of_locale()}.txt").rstrip()


def help_in_play() -> str:
    return _(
        "A card is a rank (A 2-10 J Q K) and a suit (c d h s): 9h, 10s, Kc.\n"
        "  9h-3     put the 9h, with all the cards on top of it, on column 3\n"
        "  9h-10h   put it on that card\n"
        "  9h       put it wherever it can go\n"
        "  2-5      move the one card of column 2 that fits on column 5\n"
        "  deal     deal the stock, once you are stuck\n"
        "A card goes on the next higher card of its suit; a king, in an empty column.\n"
        "Ask:      moves   hint   solve   analyze   board   rules   help\n"
        "Go back:  undo [N]   redo   restart\n"
        "Go on:    new [N]   save FILE   quit"
    )


def _language_of_locale() -> Language:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    try:
        # Windows has none of the variables, and names the locale `Russian_Russia`.
        name = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    except ValueError:
        name = ""
    return Language.RU if name.lower().startswith("ru") else Language.EN
