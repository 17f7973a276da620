"""The whole window: a screen redrawn in place, a prompt or single keys, and the mouse."""

import signal
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from prompt_toolkit import ANSI, Application, layout
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl
from prompt_toolkit.layout.menus import MultiColumnCompletionsMenu
from prompt_toolkit.layout.processors import AfterInput, BeforeInput
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from rich.text import Text

from notation.language import _, grouped
from scorpion_cli.prompt.reading import as_latin_keys
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.frame import Frame, Spot

_DOUBLE_CLICK_SECONDS = 0.5
Item = TypeVar("Item")
_PROMPT = "> "
_PROGRESS_SECONDS = 0.25  # between two reports of progress
NAMED_KEYS = ("left", "right", "up", "down", "home", "end", "escape", "tab", "backspace")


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


class Screen(ABC):
    """What the window shows, and passes lines, keys and clicks to."""

    is_over = False
    has_prompt = True  # or else each key is entered as it is pressed
    named_keys: Container[str] = ()  # those that are entered by their names, on an empty line

    @abstractmethod
    def draw(self) -> Frame: ...

    @abstractmethod
    def keys(self) -> str:
        """The keys that work now. A second line stands in the prompt, while that is empty."""

    @abstractmethod
    def enter(self, text: str) -> None:
        """Take a line, or a key."""

    @abstractmethod
    def click(self, pressed: Spot | None, released: Spot | None) -> bool:
        """Gives whether the screen has changed so that a second click would be a mistake."""

    def completions(self, is_empty: bool) -> list[str]:
        return []


class Window:
    """A screen may open another above itself. A dumb terminal gets one frame after another."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self._screens: list[Screen] = []
        self._frame = Frame([], [])
        self._progress = ""  # in the place of the keys, during long work
        self._app: Application[None] | None = None

    def run(self, screen: Screen) -> None:
        """Until the screen is over, or the input ends. Ctrl-C raises `KeyboardInterrupt`."""
        self._screens = [screen]
        self._app = None if self.display.is_dumb else self._application()
        with suppress(EOFError), self.display.speaking():
            if self._app:
                # Without these handlers, Ctrl-C stops a search and an exception reaches the caller.
                self._app.run(handle_sigint=False, set_exception_handler=False)
            while not self._app and self._close_screens():
                self.display.show([*self._top.draw().lines, Text(self._top.keys())])
                self._top.enter(input(_PROMPT))

    def open(self, screen: Screen) -> None:
        self._screens.append(screen)

    def drop_lines(self) -> list[str]:
        """Gives what was typed during long work, where it would hide the result."""
        keys = self._app.key_processor.empty_queue() if self._app else []
        return "".join(key.data for key in keys).replace("\r", "\n").split("\n")[:-1]

    @contextmanager
    def busy(self) -> Iterator[None]:
        """For long work. Keys wait unseen until it is done, but Ctrl-C stops it."""
        if not (self._app and self._app.is_running) or self._progress:
            yield
            return
        app, is_done, typed = self._app, threading.Event(), list[KeyPress]()

        def listen() -> None:
            while not is_done.wait(0.05):
                typed.extend(keys := app.input.read_keys())
                if any(each.key == "c-c" for each in keys):
                    signal.raise_signal(signal.SIGINT)
                    return

        self._report(_("Thinking..."))
        # asyncio's own handler would only cancel its task, once the work is done.
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        (listener := threading.Thread(target=listen, daemon=True)).start()
        try:
            yield
        finally:
            is_done.set()
            listener.join()
            signal.signal(signal.SIGINT, handler)
            self._progress = ""
            app.key_processor.feed_multiple(typed)

    def watch(self, words: str, items: Iterable[Item]) -> Iterator[Item]:
        shown = time.monotonic()
        for done, item in enumerate(items):
            if self._progress and time.monotonic() > shown + _PROGRESS_SECONDS:
                self._report(f"{words} {grouped(done)}")
                shown = time.monotonic()
            yield item

    @property
    def _top(self) -> Screen:
        return self._screens[-1]

    def _close_screens(self) -> bool:
        """Gives whether any is left open."""
        while len(self._screens) > 1 and self._top.is_over:
            self._screens.pop()
        return not self._screens[0].is_over

    def _report(self, progress: str) -> None:
        """Draw at once, since the event loop cannot while a command is at work."""
        assert self._app
        self._progress = progress
        self._app.render_counter += 1
        self._app.renderer.render(self._app, self._app.layout)

    def _application(self) -> Application[None]:
        def completions() -> list[str]:
            return self._top.completions(is_empty=not buffer.text)

        completer = WordCompleter(completions, ignore_case=True, WORD=True)
        buffer = Buffer(completer=completer, multiline=False, accept_handler=self._accept)
        has_prompt = Condition(lambda: self._top.has_prompt)
        is_empty = Condition(lambda: not buffer.text)
        around = [
            BeforeInput(lambda: _PROMPT if has_prompt() else ""),
            AfterInput(lambda: self._after(buffer.text), "italic"),
        ]
        control = layout.BufferControl(buffer, around)
        self._prompt = layout.Window(control, height=1, always_hide_cursor=~has_prompt)
        keys = layout.FormattedTextControl(
            lambda: self._progress or self._top.keys().partition("\n")[0]
        )
        frame = Clickable(self._picture, lambda *at: self._frame.spot_at(*at), self._click)
        rows = [layout.Window(frame), layout.Window(keys, height=1, style="italic"), self._prompt]
        menu = layout.Float(MultiColumnCompletionsMenu(), left=0, right=0, bottom=1)
        bindings = KeyBindings()
        bindings.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
        bindings.add("c-d", filter=is_empty)(lambda e: e.app.exit())
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        bindings.add("escape", filter=~is_empty)(lambda event: buffer.reset())
        bindings.add("<any>", filter=~has_prompt)(lambda event: self._enter(event.data))
        for name in NAMED_KEYS:
            is_taken = is_empty & Condition(partial(self._takes, name))
            bindings.add(name, filter=is_taken, eager=True)(partial(self._enter, name))
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # not every terminal says where its cursor is
        app = Application[None](
            layout.Layout(layout.FloatContainer(layout.HSplit(rows), [menu]), self._prompt),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=True,
            refresh_interval=1,  # for the clock
            output=output,
        )
        app.ttimeoutlen = app.timeoutlen = 0.1  # so that Esc is not waited on for long
        return app

    def _after(self, typed: str) -> str:
        """The keys that stand in an empty prompt; and once one is typed, that it needs Enter."""
        keys = self._top.keys().partition("\n")[2]
        if typed and f" {as_latin_keys(typed)}: " in f" {keys}":
            return "   " + _("now press Enter")
        return "" if typed else keys

    def _picture(self) -> ANSI:
        """A click outside the text is reported on its nearest sign, so each line is padded."""
        self._frame = self._top.draw()
        lines = [line.copy() for line in (*self._frame.lines, Text())]
        for line in lines:
            line.truncate(self.display.console.width, pad=True)
        return ANSI(self.display.styled(lines))

    def _accept(self, buffer: Buffer) -> bool:
        text = buffer.text
        buffer.reset(append_to_history=True)
        self._prompt.horizontal_scroll = 0  # after a long line it would stay scrolled
        self._enter(text)
        return True

    def _takes(self, key: str) -> bool:
        return key in self._top.named_keys

    def _enter(self, text: str, event: KeyPressEvent | None = None) -> None:
        self._pass_on(lambda: self._top.enter(text))

    def _click(self, pressed: Spot | None, released: Spot | None) -> bool:
        return self._pass_on(lambda: self._top.click(pressed, released))

    def _pass_on(self, act: Callable[[], bool | None]) -> bool:
        assert self._app
        if self._app.is_done:
            return False
        try:
            answer = act()
        except (Exception, KeyboardInterrupt) as error:
            self._app.exit(exception=error)
            return False
        if not self._close_screens():
            self._app.exit()
        return bool(answer)
