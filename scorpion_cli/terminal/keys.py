"""The single keys that step through a game or a line of moves, and the help that lists keys."""

from enum import Enum, auto
from typing import NamedTuple

from notation.language import _
from scorpion_cli.prompt.keyboard import as_latin_keys

# These keys type no character, so a screen is given their names, as prompt_toolkit spells them.
NAMED_KEYS = ("left", "right", "up", "down", "home", "end", "escape", "tab", "backspace")
# Enter reaches a screen as an empty line.
ENTER = ""
# This stands between two keys in a line of help.
GAP = "   "


class KeyAction(Enum):
    """What a key asks for. A slip is a move that a review finds clearly worse than the best."""

    NEXT = auto()
    PREVIOUS = auto()
    FIRST = auto()
    LAST = auto()
    LEAVE = auto()
    """Go back out of a review, or out of a line of moves that were not played."""
    QUIT = auto()
    REVIEW = auto()
    NEXT_SLIP = auto()
    TRY_AGAIN = auto()
    PLAY_ON = auto()
    """Go back to the game, and undo it as far as the position that is shown."""
    SHOW_VARIATION = auto()
    """Show a variation of the record, or at a slip the better plan."""
    SHOW_WHAT_GOES_WRONG = auto()
    SHOW_WIN = auto()


_KEYS = {
    KeyAction.NEXT: ("right", ENTER, "n", "l", "down"),
    KeyAction.PREVIOUS: ("left", "backspace", "p", "b", "h", "up"),
    KeyAction.FIRST: ("home", "g"),
    KeyAction.LAST: ("end", "G"),
    KeyAction.LEAVE: ("m", "escape"),
    KeyAction.QUIT: ("q",),
    KeyAction.REVIEW: ("r",),
    KeyAction.NEXT_SLIP: ("s",),
    KeyAction.TRY_AGAIN: ("t",),
    KeyAction.PLAY_ON: ("c",),
    KeyAction.SHOW_VARIATION: ("v", "tab"),
    KeyAction.SHOW_WHAT_GOES_WRONG: ("x",),
    KeyAction.SHOW_WIN: ("w",),
}
_ACTION_OF_KEY = {key: action for action, keys in _KEYS.items() for key in keys}

# This maps a letter to its help, as in {"q": "q: quit"}.
Letters = dict[str, str]


class KeyHelp(NamedTuple):
    """The keys that work now, as the bottom of the window lists them."""

    above_prompt: str
    in_prompt: Letters | None = None
    """A second line of help stands in the prompt, until something is typed there."""


def action_of(text: str) -> KeyAction | None:
    """Give what a key asks for, on a Latin or Russian layout. Case matters only for `g` and `G`."""
    key = as_latin_keys(text.strip())
    return _ACTION_OF_KEY.get(key) or _ACTION_OF_KEY.get(key.lower())


def help_for_steps(is_dumb: bool, can_leave: bool, can_step: bool = True) -> str:
    """List the keys that step and leave. A dumb terminal sends no arrows, so it gets letters."""
    parts = []
    if can_step:
        parts.append(_("n: next   b: back") if is_dumb else _("Right: next   Left: back"))
    if can_leave:
        parts.append(_("m: back") if is_dumb else _("Esc: back"))
    return GAP.join(parts)
