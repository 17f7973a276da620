"""The prompt_toolkit application that fills a terminal, and redraws it in place.

It has three parts, from top to bottom: the frame of the top screen, a line that lists the keys,
and the prompt. Each line, key and click is handled inside the event loop, so nothing is redrawn
meanwhile. Long work therefore runs under `busy`, which draws by hand and watches for Ctrl-C.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from prompt_toolkit import ANSI, Application, layout
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.data_structures import Point
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.layout.menus import MultiColumnCompletionsMenu
from prompt_toolkit.layout.processors import AfterInput, BeforeInput
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from rich.text import Text

from notation.language import _
from scorpion_cli.prompt.keyboard import as_latin_keys
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.frame import Frame
from scorpion_cli.terminal.keys import GAP, NAMED_KEYS
from scorpion_cli.terminal.mouse import ClickableText
from scorpion_cli.terminal.screen import PROMPT, ScreenStack

# The screen is redrawn this often even if nothing happens, so that a game's clock runs.
_REDRAW_SECONDS = 1
# Esc also begins the codes of other keys, and the rest of such a code is waited for this long.
_ESCAPE_SECONDS = 0.1
# During long work the keyboard is read this often.
_POLL_SECONDS = 0.05


class FullScreen:
    def __init__(self, display: Display, screens: ScreenStack) -> None:
        self._display = display
        self._screens = screens
        # A click is looked up in the frame that was drawn last.
        self._frame = Frame([], [])
        # During long work, this message replaces the line that lists the keys.
        self._progress = ""
        completer = WordCompleter(self._completions, ignore_case=True, WORD=True)
        self._buffer = Buffer(completer=completer, multiline=False, accept_handler=self._accept)
        self._has_prompt = Condition(lambda: screens.top.has_prompt)
        self._prompt = self._make_prompt()
        self._app = self._make_application()

    def run(self) -> None:
        # Two of prompt_toolkit's handlers are turned off, so that Ctrl-C can stop a search and an
        # exception reaches the caller.
        self._app.run(handle_sigint=False, set_exception_handler=False)

    @property
    def is_busy(self) -> bool:
        return bool(self._progress)

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Say that the program is thinking. Keys wait until it is done, but Ctrl-C stops it."""
        if self.is_busy or not self._app.is_running:
            yield
            return
        typed: list[KeyPress] = []
        is_done = threading.Event()
        self.show_progress(_("Thinking..."))
        # Ctrl-C must interrupt the work. Asyncio's handler would only cancel its task afterwards.
        usual_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        reader = threading.Thread(target=self._collect_keys, args=(typed, is_done), daemon=True)
        reader.start()
        try:
            yield
        finally:
            is_done.set()
            reader.join()
            signal.signal(signal.SIGINT, usual_handler)
            self._progress = ""
            self._app.key_processor.feed_multiple(typed)

    def show_progress(self, words: str) -> None:
        """Draw at once, since the event loop cannot while a command is at work."""
        self._progress = words
        self._app.render_counter += 1
        self._app.renderer.render(self._app, self._app.layout)

    def drop_waiting_lines(self) -> list[str]:
        """Drop every key that waits to be handled, and give the whole lines among them."""
        keys = self._app.key_processor.empty_queue()
        typed = "".join(key.data for key in keys)
        *lines, _unfinished = typed.replace("\r", "\n").split("\n")
        return lines

    def _collect_keys(self, typed: list[KeyPress], is_done: threading.Event) -> None:
        """Add keys to `typed`. In raw mode Ctrl-C is only a key, so raise SIGINT for it here."""
        while not is_done.wait(_POLL_SECONDS):
            keys = self._app.input.read_keys()
            typed.extend(keys)
            if any(each.key == "c-c" for each in keys):
                signal.raise_signal(signal.SIGINT)
                return

    def _make_prompt(self) -> layout.Window:
        before = BeforeInput(lambda: PROMPT if self._has_prompt() else "")
        after = AfterInput(self._help_in_the_prompt, "italic")
        control = layout.BufferControl(self._buffer, [before, after])
        return layout.Window(control, height=1, always_hide_cursor=~self._has_prompt)

    def _make_application(self) -> Application[None]:
        frame = layout.Window(ClickableText(self._draw_top_screen, self._click))
        help_text = layout.FormattedTextControl(self._help_above_the_prompt)
        rows = layout.HSplit(
            [frame, layout.Window(help_text, height=1, style="italic"), self._prompt]
        )
        menu = layout.Float(MultiColumnCompletionsMenu(), left=0, right=0, bottom=1)
        output = create_output()
        if isinstance(output, Vt100_Output):
            # Not every terminal answers when it is asked where its cursor is.
            output.enable_cpr = False
        app = Application[None](
            layout.Layout(layout.FloatContainer(rows, [menu]), self._prompt),
            key_bindings=self._make_key_bindings(),
            full_screen=True,
            mouse_support=True,
            refresh_interval=_REDRAW_SECONDS,
            output=output,
        )
        app.ttimeoutlen = _ESCAPE_SECONDS
        app.timeoutlen = _ESCAPE_SECONDS
        return app

    def _make_key_bindings(self) -> KeyBindings:
        is_empty = Condition(lambda: not self._buffer.text)
        bindings = KeyBindings()
        bindings.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
        bindings.add("c-d", filter=is_empty)(lambda event: event.app.exit())
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        bindings.add("escape", filter=~is_empty)(lambda event: self._buffer.reset())
        bindings.add("<any>", filter=~self._has_prompt)(lambda event: self._enter(event.data))
        for name in NAMED_KEYS:
            is_taken = is_empty & Condition(partial(self._takes_named_key, name))
            bindings.add(name, filter=is_taken, eager=True)(partial(self._enter_named_key, name))
        return bindings

    def _draw_top_screen(self) -> ANSI:
        """Draw the top screen, with each line padded to the window's width.

        Without the padding, a click outside the text would be reported on the nearest character.
        """
        self._frame = self._screens.top.draw()
        width = self._display.width
        lines = [line.copy() for line in (*self._frame.lines, Text())]
        for line in lines:
            line.truncate(width, pad=True)
        return ANSI(self._display.styled(lines))

    def _help_above_the_prompt(self) -> str:
        return self._progress or self._screens.top.key_help().above_prompt

    def _help_in_the_prompt(self) -> str:
        """List the letters that work. Once one of them is typed, say that it needs Enter."""
        letters = self._screens.top.key_help().in_prompt or {}
        typed = self._buffer.text
        if not typed:
            return GAP.join(letters.values())
        if as_latin_keys(typed) in letters:
            return GAP + _("now press Enter")
        return ""

    def _completions(self) -> list[str]:
        return self._screens.top.completions(is_empty=not self._buffer.text)

    def _accept(self, buffer: Buffer) -> bool:
        """Enter the typed line. Returning True keeps prompt_toolkit from resetting it again."""
        text = buffer.text
        buffer.reset(append_to_history=True)
        # After a long line, the prompt would stay scrolled.
        self._prompt.horizontal_scroll = 0
        self._enter(text)
        return True

    def _takes_named_key(self, name: str) -> bool:
        return name in self._screens.top.named_keys

    def _enter_named_key(self, name: str, event: KeyPressEvent) -> None:
        self._enter(name)

    def _enter(self, text: str) -> None:
        self._handle(partial(self._screens.top.enter, text))

    def _click(self, down: Point, up: Point) -> bool:
        pressed = self._frame.spot_at(down.y, down.x)
        released = self._frame.spot_at(up.y, up.x)
        return self._handle(partial(self._screens.top.click, pressed, released))

    def _handle(self, handler: Callable[[], bool | None]) -> bool:
        """Call a screen's handler, and give its answer. What it raises comes out of `run`."""
        if self._app.is_done:
            return False
        try:
            answer = handler()
        except (Exception, KeyboardInterrupt) as error:
            self._app.exit(exception=error)
            return False
        self._screens.close_finished()
        if self._screens.is_over:
            self._app.exit()
        return bool(answer)
