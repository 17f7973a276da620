"""What a command reads when it is given no PATH, and how it says so."""

import os
import stat
import sys
from contextlib import suppress
from dataclasses import replace

from notation.language import _, sentences
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.console.output import notice


def notice_unread_pipe(read_instead: str) -> None:
    """Tell someone who has piped games in, and named no PATH, what is read in their place."""
    # Standard input may be closed.
    with suppress(OSError, ValueError, AttributeError):
        mode = os.fstat(sys.stdin.fileno()).st_mode
        if stat.S_ISFIFO(mode) or stat.S_ISREG(mode):
            notice(sentences(read_instead, _("to read standard input, add -")))


def or_last_game(inputs: Inputs) -> Inputs:
    """Give the inputs, or the player's last game if they name no path."""
    if inputs.paths:
        return inputs
    notice_unread_pipe(_("no path is given, so this is your last game, @1"))
    return replace(inputs, paths=["@1"])
