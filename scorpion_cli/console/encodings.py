"""The encodings of the standard streams: the locale's on a terminal, and else UTF-8."""

import codecs
import io
import os
import sys

from scorpion_cli.console.output import is_terminal


def set_up_streams() -> None:
    """Set the encodings. A character that an output cannot take is written as an escape."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # The stream was closed before the program started.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            encoding = _encoding_of_the_locale() if is_terminal(stream) else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
    if isinstance(sys.stdin, io.TextIOWrapper) and is_terminal(sys.stdin):
        sys.stdin.reconfigure(encoding=_encoding_of_the_locale(), errors=sys.stdin.errors)


def lacks_suit_signs() -> bool:
    """Whether the terminal cannot show ♠, because it is dumb or its locale is not UTF-8."""
    is_plain = _locale_of_characters() in ("C", "POSIX") or _encoding_of_the_locale() != "utf-8"
    return is_plain or os.environ.get("TERM") in ("dumb", "unknown")


def _locale_of_characters() -> str:
    # Under the C locale, or one that is not installed, Python itself sets LC_CTYPE to C.UTF-8.
    own = os.environ.get("LC_CTYPE", "").replace("C.UTF-8", "")
    return os.environ.get("LC_ALL") or own or os.environ.get("LANG", "")


def _encoding_of_the_locale() -> str:
    """Read the encoding from the locale's name, such as ru_RU.KOI8-R.

    The system is not asked, since over ssh the user's locale may not be installed here.
    """
    codeset = _locale_of_characters().partition(".")[2].partition("@")[0]
    try:
        return codecs.lookup(codeset).name
    except LookupError:
        return "utf-8"
