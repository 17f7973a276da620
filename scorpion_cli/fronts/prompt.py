"""The prompt of a terminal game: history, and Tab to complete legal moves and commands."""

from collections.abc import Callable, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.layout.menus import MultiColumnCompletionMenuControl
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle

_PROMPT = "> "


def make_prompt(
    moves: Callable[[], list[str]], commands: Sequence[str], is_dumb: bool
) -> Callable[[], str]:
    """A function that reads one line. Ctrl-C and Ctrl-D raise as they do from `input`."""
    if is_dumb:
        return lambda: input(_PROMPT)

    def words() -> list[str]:
        # On an empty line Tab goes round the moves alone.
        legal = moves()
        return [*legal, *commands] if session.default_buffer.text or not legal else legal

    session: PromptSession[str] = PromptSession(
        _PROMPT,
        completer=WordCompleter(words, ignore_case=True, WORD=True),
        complete_while_typing=False,
        complete_style=CompleteStyle.MULTI_COLUMN,
        reserve_space_for_menu=2,
        output=quiet_output(),
    )
    for control in session.layout.find_all_controls():
        if isinstance(control, MultiColumnCompletionMenuControl):
            control.min_rows = 1  # under a tall board the menu has one row, and needs all its width
    return session.prompt


def quiet_output() -> Output:
    """The frame leaves room for the prompt, so the terminal is never asked where its cursor is."""
    output = create_output()
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False
    return output
