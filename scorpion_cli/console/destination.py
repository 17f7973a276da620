"""The one way out: which format a command's results take, and where they go."""

import os
import sys
from collections.abc import Iterable, Mapping
from itertools import chain

from notation.errors import bad_call
from notation.language import _
from scorpion_cli.collection.source import STDIN
from scorpion_cli.console.output import is_terminal, warn, write
from scorpion_cli.storage.outputs import OutputFile

_OTHER_EXTENSIONS = {".jsonl": "json", ".htm": "html", ".yml": "yaml", ".txt": "text"}


class Destination:
    """What `-o`, `--force`, `--format` and `--json` ask for."""

    def __init__(
        self, extensions: Mapping[str, str], asked: str | None, output: str | None, force: bool
    ) -> None:
        """`extensions` gives the format for each that the command knows, and for none."""
        self.asked, self.force = asked, force
        self.is_named = output is not None
        self.path = None if output == STDIN else output
        self.extension = os.path.splitext(self.path or "")[1].lower()
        self.named_format = extensions.get(self.extension) if self.extension else None
        self.format = asked or self.named_format or extensions[""]
        self._file: OutputFile | None = None

    @property
    def as_json(self) -> bool:
        """Whether errors are lines of JSON too."""
        return self.asked == "json"

    @property
    def is_for_a_person(self) -> bool:
        return not (self.asked or self.is_named) and is_terminal(sys.stdout)

    def site_folder(self) -> str:
        """For games as html. A name such as `x.html` is a folder only beside `--format`."""
        if not (self.asked and self.path):
            advice = _("name one, as in --format html -o site")
            raise bad_call(_("games as html need a folder, not a file"), advice)
        return self.path

    def open(self) -> None:
        """Refuse a file that exists now, before the work and not after it."""
        if self.path is not None and self._file is None:
            self._file = OutputFile(self.path, self.force)

    def write(self, texts: Iterable[str], as_they_come: bool = False) -> None:
        """With no text at all, no file is made. Unless `as_they_come`, it gets all or none."""
        self.open()
        remaining = iter(texts)
        if self._file is None:
            for text in remaining:
                write(text, end="")
        elif (first := next(remaining, None)) is not None:
            write_all = self._file.write_each if as_they_come else self._file.write
            write_all(chain([first], remaining))
            self.warn_of_extension(self.format)

    def warn_of_extension(self, written: str) -> None:
        if self.extension and not self.named_format and written != self.asked:
            message = _(
                "{extension} names no format of this command, so {format} was written;"
                " --format names one",
                extension=self.extension,
                format=written,
            )
            warn(message)


def extensions_of(formats: Iterable[str]) -> dict[str, str]:
    """A format is named by its own extension, and the first by none."""
    extensions = {f".{name}": name for name in formats}
    others = {other: name for other, name in _OTHER_EXTENSIONS.items() if f".{name}" in extensions}
    return {"": next(iter(extensions.values()))} | extensions | others
