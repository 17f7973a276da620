"""Standard input that comes in pieces, as it does from a program on a pipe."""

import io
import shlex
import sys
from unittest.mock import patch

from scorpion_cli.commands.app import run


class _Pieces(io.BytesIO):
    def __init__(self, text, lines_at_once):
        super().__init__(text.encode())
        self._lines_at_once = lines_at_once

    def read1(self, size=-1):
        return b"".join(self.readline() for _line in range(self._lines_at_once))


def run_typed(arguments, text, lines_at_once=1):
    """Runs a command in this process. `play` saves its record after each piece of its input."""
    stdin = io.TextIOWrapper(_Pieces(text, lines_at_once), encoding="utf-8")
    with patch.object(sys, "stdin", stdin):
        assert run(shlex.split(arguments)) == 0
