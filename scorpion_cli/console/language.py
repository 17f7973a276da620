"""Which language a person is spoken to in."""

import os
import sys
from contextlib import suppress

from notation.errors import bad_call, quoted
from notation.language import _, one_of, set_language
from scorpion_cli.console.encodings import lacks_suit_signs
from scorpion_cli.console.output import is_terminal

LANGUAGES = ("en", "ru")


def choose_language(arguments: list[str]) -> list[str]:
    """Gives the arguments less `--lang`. It is read first, since the help is worded as it loads."""
    set_language("en")
    rest, chosen = [], None
    words = iter(arguments)
    for word in words:
        if word == "--lang" or word.startswith("--lang="):
            chosen = word.partition("=")[2] if "=" in word else next(words, "")
        else:
            rest += [word, *words] if word == "--" else [word]
    if chosen is not None and chosen.lower() not in LANGUAGES:
        message = _("{text} is not a language that scorpion speaks", text=quoted(chosen))
        raise bad_call(message, _("choose {names}", names=one_of(LANGUAGES)))
    name = chosen or os.environ.get("SCORPION_LANG")
    if not name and is_terminal(sys.stdout):
        name = _preferred_language(_name_of_locale())
    elif not name and rest[:1] == ["rules"]:
        name = _name_of_locale()
    if (name or "").lower().startswith("ru"):
        needs_letters = "--ascii" in rest or (is_terminal(sys.stdout) and lacks_suit_signs())
        set_language("ru", needs_letters)
    return rest


def _preferred_language(locale: str) -> str:
    """As gettext has it, the list in `$LANGUAGE` comes first, except in the C locale."""
    names = os.environ.get("LANGUAGE")
    if not names or locale in ("C", "POSIX"):
        return locale
    return next((name for name in names.split(":") if name[:2] in LANGUAGES), "en")


def _name_of_locale() -> str:
    import locale

    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    with suppress(ValueError):
        # Windows has none of the variables, and names the locale `Russian_Russia`.
        return next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return ""
