"""The free keys of a header that Scorpion itself reads: `player`, `outcome` and `forfeit`.

A free key is any key of a game's header that the format does not define. `Record.header` keeps each
as it was typed, so `Player` and `player` are two keys there. The functions here treat them as one.
"""

import re
from typing import TypeVar

from notation.exceptions import bad_call
from notation.language import _, quoted
from notation.result import Result
from notation.syntax.names import as_name

RESIGNED = "resigned"
"""The value of the free key `outcome` in a game that was given up."""
_Value = TypeVar("_Value")


def by_name(header: dict[str, _Value]) -> dict[str, _Value]:
    """The header with each key in its plain spelling, such as `my-note` for `My Note`."""
    return {as_name(key): value for key, value in header.items()}


def check_player_name(name: str) -> str:
    """Give a name without the spaces around it. One with undecodable bytes is refused."""
    if re.search("[\ud800-\udfff]", name):
        message = _("the player's name {name} is not valid text", name=quoted(name))
        raise bad_call(message, _("type it again, in a terminal that uses UTF-8"))
    return name.strip()


def is_resigned(status: Result, header: dict[str, str]) -> bool:
    return status is Result.PLAYING and as_name(by_name(header).get("outcome", "")) == RESIGNED


def without_outcome(header: dict[str, str]) -> dict[str, str]:
    """Give a header without the free keys that say how its game was given up."""
    return {key: text for key, text in header.items() if as_name(key) not in ("outcome", "forfeit")}
