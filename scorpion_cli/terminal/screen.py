"""What a window asks of the screen that it shows, and the stack of the screens that are open."""

from abc import ABC, abstractmethod
from collections.abc import Container

from scorpion_cli.terminal.frame import Frame, Spot
from scorpion_cli.terminal.keys import KeyHelp

PROMPT = "> "


class Screen(ABC):
    """A screen draws itself, and takes the player's lines, keys and clicks."""

    is_over = False
    """A screen sets this to have the window close it."""
    has_prompt = True
    """Whether the player types whole lines. If not, each key is entered as it is pressed."""
    named_keys: Container[str] = ()
    """While the prompt is empty, these keys go to `enter` at once, as names such as `left`."""

    @abstractmethod
    def draw(self) -> Frame: ...

    @abstractmethod
    def key_help(self) -> KeyHelp: ...

    @abstractmethod
    def enter(self, text: str) -> None:
        """Take a typed line, a single key, or the name of a key."""

    def click(self, pressed: Spot | None, released: Spot | None) -> bool:
        """Take a click, or a drag from one spot to another.

        Give whether the screen has changed so that a second click there would be a mistake.
        """
        return False

    def completions(self, is_empty: bool) -> list[str]:
        """Give the words that Tab offers. `is_empty` tells that nothing is typed yet."""
        return []


class ScreenStack:
    """A screen may open another above itself, as a game opens its review. The top one is shown."""

    def __init__(self, first: Screen) -> None:
        self._screens = [first]

    @property
    def top(self) -> Screen:
        return self._screens[-1]

    @property
    def is_over(self) -> bool:
        """Whether the first screen is over, which closes the whole window."""
        return self._screens[0].is_over

    def open(self, screen: Screen) -> None:
        self._screens.append(screen)

    def close_finished(self) -> None:
        while len(self._screens) > 1 and self.top.is_over:
            self._screens.pop()
