"""Where a command's results go, and in which format.

`-o board.svg` names both the file and the format. `--format` or `--json` overrules the extension,
and with no `-o`, or with `-o -`, the results go to standard output.
"""

import os
import sys
from collections.abc import Iterable, Sequence
from itertools import chain

from notation.exceptions import bad_call
from notation.language import _, one_of
from scorpion_cli.collection.source import STDIN
from scorpion_cli.console.output import is_terminal, write
from scorpion_cli.storage.files import claim, write_each, write_texts
from scorpion_cli.storage.stamps import stamp

# Any other extension is the name of its format.
_FORMAT_OF_EXTENSION = {".jsonl": "json", ".htm": "html", ".yml": "yaml"}


class Destination:
    """What `-o`, `--force`, `--format` and `--json` ask for."""

    format_option: str | None
    """This is the format that `--format` or `--json` asks for."""
    named_format: str | None
    """This is the format that the file's extension names, if the command has that format."""
    format: str
    """The results are written in this format."""
    is_named: bool
    """Whether `-o` is given at all, even as `-o -`."""
    path: str | None
    """The path is None for standard output."""

    def __init__(
        self, formats: Sequence[str], format_option: str | None, output: str | None, force: bool
    ) -> None:
        """The first of the command's `formats` is its default."""
        self.format_option = format_option
        self.force = force
        self._output = output
        self.is_named = output is not None
        self.path = None if output == STDIN else output
        # The stamp is the file's inode, size and time. If they change, it will not be replaced.
        self.seen = stamp(self.path) if self.path else None
        self.extension = os.path.splitext(self.path or "")[1].lower()
        name = _FORMAT_OF_EXTENSION.get(self.extension, self.extension.removeprefix("."))
        self.named_format = name if name in formats else None
        self.format = format_option or self.named_format or formats[0]
        if not (format_option or self.named_format or self.extension in ("", ".txt")):
            message = _("{extension} names no format of this command", extension=self.extension)
            advice = _("choose {names}, as the extension or with --format", names=one_of(formats))
            raise bad_call(message, advice)

    def with_default(self, format: str) -> "Destination":
        return Destination([format], self.format_option, self._output, self.force)

    @property
    def as_json(self) -> bool:
        """Whether errors are lines of JSON too."""
        return self.format_option == "json"

    @property
    def is_for_a_person(self) -> bool:
        """Whether the results go to a terminal, and no format or file was asked for."""
        return not (self.format_option or self.is_named) and is_terminal(sys.stdout)

    def site_folder(self) -> str:
        """Give the folder for games as html. `-o` names a folder only with `--format html`."""
        if not (self.format_option and self.path):
            advice = _("name one, as in --format html -o site")
            raise bad_call(_("games as html need a folder, not a file"), advice)
        return self.path

    def write(self, texts: Iterable[str], as_they_come: bool = False) -> None:
        """Write the texts. With no text at all, no file is made.

        A file gets all of the texts or none. With `as_they_come`, each is written at once instead.
        """
        remaining = iter(texts)
        if self.path is None:
            for text in remaining:
                write(text, end="")
            return
        claim(self.path, self.force)
        first = next(remaining, None)
        if first is None:
            return
        write_all = write_each if as_they_come else write_texts
        write_all(self.path, chain([first], remaining), self.seen)
