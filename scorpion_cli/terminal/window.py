"""The whole window of a terminal game: a frame redrawn in place, a prompt, and the mouse."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Float, FloatContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.menus import MultiColumnCompletionsMenu
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

PROMPT = "> "


class Table(Protocol):
    """What the window shows, and passes keys and clicks to."""

    def picture(self) -> str: ...
    def keys(self) -> str: ...
    def completions(self, is_empty: bool) -> list[str]: ...
    def enter(self, text: str) -> None: ...
    def click(self, line: int, place: int) -> None: ...
    @property
    def is_over(self) -> bool: ...


class TableWindow:
    def __init__(self, table: Table) -> None:
        self.table = table
        completer = WordCompleter(self._completions, ignore_case=True, WORD=True)
        self.buffer = Buffer(completer=completer, multiline=False, accept_handler=self._accept)
        self.prompt = prompt = Window(BufferControl(self.buffer, [BeforeInput(PROMPT)]), height=1)
        keys = Window(FormattedTextControl(table.keys), height=1, style="italic")
        frame = Window(_Clickable(lambda: ANSI(table.picture()), self._click))
        menu = Float(MultiColumnCompletionsMenu(), xcursor=True, ycursor=True)
        bindings = KeyBindings()
        bindings.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
        bindings.add("c-d")(self._end_of_input)
        self.app: Application[None] = Application(
            Layout(FloatContainer(HSplit([frame, keys, prompt]), [menu]), prompt),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=True,
            refresh_interval=1,  # for the clock
            output=quiet_output(),
        )

    def run(self) -> None:
        # Without these handlers, Ctrl-C stops a search and an exception reaches the caller.
        self.app.run(handle_sigint=False, set_exception_handler=False)

    def repaint(self) -> None:
        """Draw at once, since the event loop cannot while a command is at work."""
        self.app.render_counter += 1
        self.app.renderer.render(self.app, self.app.layout)

    def interruptible(self) -> AbstractContextManager[None]:
        return self.app.input.cooked_mode()

    def _completions(self) -> list[str]:
        return self.table.completions(is_empty=not self.buffer.text)

    def _accept(self, buffer: Buffer) -> bool:
        text = buffer.text
        buffer.reset(append_to_history=True)
        self.prompt.horizontal_scroll = 0  # after a long line it would stay scrolled
        self._pass_on(lambda: self.table.enter(text))
        return True

    def _click(self, line: int, place: int) -> None:
        self._pass_on(lambda: self.table.click(line, place))

    def _pass_on(self, act: Callable[[], None]) -> None:
        if self.app.is_done:
            return
        try:
            act()
        except (Exception, KeyboardInterrupt) as error:
            self.app.exit(exception=error)
        else:
            if self.table.is_over:
                self.app.exit()

    def _end_of_input(self, event: KeyPressEvent) -> None:
        if self.buffer.text:
            self.buffer.delete()
        else:
            event.app.exit()


class _Clickable(FormattedTextControl):
    def __init__(self, text: Callable[[], ANSI], on_click: Callable[[int, int], None]) -> None:
        super().__init__(text, show_cursor=False)
        self.on_click = on_click

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        if mouse_event.event_type is MouseEventType.MOUSE_UP:
            self.on_click(mouse_event.position.y, mouse_event.position.x)


def quiet_output() -> Output:
    """An output that never asks the terminal where its cursor is: not every one answers."""
    output = create_output()
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False
    return output
