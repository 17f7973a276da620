"""The texts that ship with the package."""

import locale
import os
from enum import StrEnum


class Language(StrEnum):
    EN = "en"
    RU = "ru"


def asset(name: str) -> str:
    from importlib.resources import files

    return (files("scorpion_cli.render") / "data" / name).read_text(encoding="utf-8")


def rules(language: Language | None = None) -> str:
    return asset(f"rules.{language or _language_of_locale()}.txt").rstrip()


def help_in_play() -> str:
    return asset("help.txt").rstrip()


def _language_of_locale() -> Language:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    try:
        # Windows has none of the variables, and names the locale `Russian_Russia`.
        name = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    except ValueError:
        name = ""
    return Language.RU if name.lower().startswith("ru") else Language.EN
