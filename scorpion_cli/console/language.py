"""The choice of the language for messages and help."""

import os
import sys
from typing import NamedTuple

from notation.exceptions import bad_call
from notation.language import _, one_of, quoted, set_language
from scorpion_cli.console.encodings import lacks_suit_signs
from scorpion_cli.console.output import is_terminal

LANGUAGES = ("en", "ru")


class _Call(NamedTuple):
    """A command line, with `--lang` taken out of it."""

    arguments: list[str]
    language: str | None


def choose_language(arguments: list[str]) -> list[str]:
    """Set the language, and give the arguments without `--lang`.

    This must come before any command is imported, since a command's help is translated on import.
    """
    set_language("en")
    call = _take_out_language(arguments)
    if call.language is not None and call.language.lower() not in LANGUAGES:
        message = _("{text} is not a language that scorpion speaks", text=quoted(call.language))
        raise bad_call(message, _("choose {names}", names=one_of(LANGUAGES)))
    name = call.language or os.environ.get("SCORPION_LANG") or _default_language(call.arguments)
    if name.lower().startswith("ru"):
        is_plain_terminal = is_terminal(sys.stdout) and lacks_suit_signs()
        needs_letters_for_suits = is_plain_terminal or "--ascii" in call.arguments
        set_language("ru", needs_letters_for_suits)
    return call.arguments


def _take_out_language(arguments: list[str]) -> _Call:
    others = []
    language = None
    words = iter(arguments)
    for word in words:
        if word == "--lang":
            language = next(words, "")
        elif word.startswith("--lang="):
            language = word.removeprefix("--lang=")
        elif word == "--":
            # Nothing after this word is an option.
            others += [word, *words]
        else:
            others.append(word)
    return _Call(others, language)


def _default_language(arguments: list[str]) -> str:
    """Give the locale's language on a terminal, and English on a pipe, which a program may read."""
    if is_terminal(sys.stdout):
        return _preferred_language(_locale_of_messages())
    # The rules are for a person, even when they are piped to a pager.
    if arguments[:1] == ["rules"]:
        return _locale_of_messages()
    return "en"


def _preferred_language(locale: str) -> str:
    """Give the first language in `$LANGUAGE` that we have, or English, as gettext would.

    If that variable is not set, or the locale is C, give the locale.
    """
    names = os.environ.get("LANGUAGE")
    if not names or locale in ("C", "POSIX"):
        return locale
    for name in names.split(":"):
        if name.startswith(LANGUAGES):
            return name
    return "en"


def _locale_of_messages() -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return os.environ[variable]
    import locale

    # Windows has none of those variables, and names the locale `Russian_Russia`.
    try:
        name, _encoding = locale.getlocale()
    except ValueError:
        return ""
    return name or ""
