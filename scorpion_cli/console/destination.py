"""The one way out: which format a command's results take, and where they go."""

import os
import sys
from collections.abc import Iterable, Sequence
from itertools import chain

from notation.errors import bad_call
from notation.language import _, one_of
from scorpion_cli.collection.source import STDIN
from scorpion_cli.console.output import is_terminal, write
from scorpion_cli.storage.files import claim, stamp, write_each, write_texts

_OTHER_EXTENSIONS = {".jsonl": "json", ".htm": "html", ".yml": "yaml"}


class Destination:
    """What `-o`, `--force`, `--format` and `--json` ask for."""

    def __init__(
        self, formats: Sequence[str], asked: str | None, output: str | None, force: bool
    ) -> None:
        """The first of the command's `formats` is its default."""
        self.asked, self._output, self.force = asked, output, force
        self.is_named = output is not None
        self.path = None if output == STDIN else output
        self.seen = stamp(self.path) if self.path else None  # only these bytes may be replaced
        self.extension = os.path.splitext(self.path or "")[1].lower()
        name = _OTHER_EXTENSIONS.get(self.extension, self.extension[1:])
        self.named_format = name if name in formats else None
        self.format = asked or self.named_format or formats[0]
        if not (asked or self.named_format or self.extension in ("", ".txt")):
            message = _("{extension} names no format of this command", extension=self.extension)
            advice = _("choose {names}, as the extension or with --format", names=one_of(formats))
            raise bad_call(message, advice)

    def with_default(self, format: str) -> "Destination":
        return Destination([format], self.asked, self._output, self.force)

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

    def write(self, texts: Iterable[str], as_they_come: bool = False) -> None:
        """With no text at all, no file is made. Unless `as_they_come`, it gets all or none."""
        remaining = iter(texts)
        if self.path is None:
            for text in remaining:
                write(text, end="")
            return
        claim(self.path, self.force)
        if (first := next(remaining, None)) is not None:
            write_all = write_each if as_they_come else write_texts
            write_all(self.path, chain([first], remaining), self.seen)
