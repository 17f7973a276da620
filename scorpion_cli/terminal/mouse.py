"""From the presses and releases of the mouse to clicks and drags."""

import time
from collections.abc import Callable

from prompt_toolkit import ANSI
from prompt_toolkit.layout import FormattedTextControl
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from scorpion_cli.terminal.felt import Spot

_DOUBLE_CLICK_SECONDS = 0.5


class Clickable(FormattedTextControl):
    """Only the left button counts, and only the first half of a double click that plays."""

    def __init__(
        self,
        text: Callable[[], ANSI],
        spot_at: Callable[[int, int], Spot | None],
        on_click: Callable[[Spot | None, Spot | None], bool],
    ) -> None:
        super().__init__(text, show_cursor=False)
        self._spot_at, self._on_click = spot_at, on_click
        self._press: MouseEvent | None = None
        self._played = (0.0, 0, 0)  # when the last click played a move, and where

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        if mouse_event.event_type is MouseEventType.MOUSE_DOWN:
            self._press = mouse_event
        elif mouse_event.event_type is MouseEventType.MOUSE_UP:
            press, self._press = self._press or mouse_event, None
            when, last_x, last_y = self._played
            (x, y), end = press.position, mouse_event.position
            is_soon = time.monotonic() - when < _DOUBLE_CLICK_SECONDS
            is_second_half = is_soon and y == last_y and abs(x - last_x) < 2
            if press.button is not MouseButton.LEFT or is_second_half:
                return
            if self._on_click(self._spot_at(y, x), self._spot_at(end.y, end.x)):
                self._played = time.monotonic(), x, y
