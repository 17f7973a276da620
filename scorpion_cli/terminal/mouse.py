"""Turning the mouse's presses and releases into clicks and drags."""

import time
from collections.abc import Callable
from typing import NamedTuple

from prompt_toolkit import ANSI
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import FormattedTextControl
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

_DOUBLE_CLICK_SECONDS = 0.5


class _Click(NamedTuple):
    seconds: float
    """When the click was made, by the monotonic clock."""
    point: Point


class ClickableText(FormattedTextControl):
    """Text that takes clicks of the left button.

    A double click on a card would play that card, and then the one that was under it. So if a
    click has changed the screen, a second one that follows at once in the same place is dropped.
    """

    def __init__(self, text: Callable[[], ANSI], on_click: Callable[[Point, Point], bool]) -> None:
        """`on_click` gets where the button went down and up, and says if the screen changed."""
        super().__init__(text, show_cursor=False)
        self._on_click = on_click
        self._press: MouseEvent | None = None
        self._last_played: _Click | None = None

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        if mouse_event.event_type is MouseEventType.MOUSE_DOWN:
            self._press = mouse_event
        elif mouse_event.event_type is MouseEventType.MOUSE_UP:
            self._release(mouse_event)

    def _release(self, release: MouseEvent) -> None:
        press = self._press or release
        self._press = None
        if press.button is not MouseButton.LEFT or self._is_second_click(press.position):
            return
        if self._on_click(press.position, release.position):
            self._last_played = _Click(time.monotonic(), press.position)

    def _is_second_click(self, point: Point) -> bool:
        first = self._last_played
        if first is None:
            return False
        is_soon = time.monotonic() - first.seconds < _DOUBLE_CLICK_SECONDS
        is_near = point.y == first.point.y and abs(point.x - first.point.x) <= 1
        return is_soon and is_near
