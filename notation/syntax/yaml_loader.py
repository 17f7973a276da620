"""The PyYAML loader that reads every value as text, alike with and without libyaml."""

# mypy: allow-untyped-calls

import re
from typing import Any

import yaml
from yaml.scanner import ScannerError

_TAB_AS_SPACE = {"\t": " "}


class PythonLoader(yaml.BaseLoader):
    """PyYAML's scanner in Python, made to take and to refuse what libyaml does."""

    look_alikes: dict[str, str] | None = None  # shown to the scanner; values keep the real text

    def peek(self, index: int = 0) -> Any:
        char = super().peek(index)
        return self.look_alikes.get(char, char) if self.look_alikes else char

    def _scan(self, look_alikes: dict[str, str], method: Any, *arguments: Any) -> Any:
        self.look_alikes = look_alikes
        found = method(*arguments)
        self.look_alikes = None
        return found

    def _refuse_if(self, is_wrong: object) -> None:
        if is_wrong:
            raise ScannerError(None, None, "found an unexpected character", self.get_mark())

    def scan_to_next_token(self) -> None:
        is_indent = self.allow_simple_key and not self.flow_level
        self._scan({} if is_indent else _TAB_AS_SPACE, super().scan_to_next_token)

    def scan_plain(self) -> Any:
        token = self._scan(_TAB_AS_SPACE | {"?": "x"}, super().scan_plain)
        self._refuse_if(self.flow_level and re.search(r":[][{},?]", token.value + self.prefix(2)))
        return token

    def scan_flow_scalar(self, style: str) -> Any:
        token = super().scan_flow_scalar(style)
        self._refuse_if(re.search("[\ud800-\udfff]", token.value))
        return token

    def scan_block_scalar_indicators(self, start_mark: Any) -> Any:
        return self._scan({"\t": " ", "#": " "}, super().scan_block_scalar_indicators, start_mark)

    def scan_block_scalar_ignored_line(self, start_mark: Any) -> None:
        self._scan(_TAB_AS_SPACE, super().scan_block_scalar_ignored_line, start_mark)

    def scan_block_scalar_indentation(self) -> Any:
        found = super().scan_block_scalar_indentation()
        self._refuse_if(self.peek() == "\t")
        return found


# What either loader raises for bad text. The last two come from an escape such as `\UFFFFFFFF`.
ERRORS = (yaml.YAMLError, ValueError, OverflowError)
LOADER: Any = getattr(yaml, "CBaseLoader", PythonLoader)


def unquote(key: str) -> str:
    try:
        return str(yaml.load(key, LOADER))
    except ERRORS:
        return key
