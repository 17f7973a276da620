"""Parsing text with PyYAML. All the YAML that the reader parses goes through here.

The loader is that of libyaml, the C parser in every wheel of PyYAML. Users' files may rely on it:
PyYAML built without libyaml refuses a few odd values, such as `[why?]`. Only the parser's events
are used, so every value stays text: `010` is not read as 8, nor `No` as false.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

_LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
YAML_ERRORS = (yaml.YAMLError, ValueError, OverflowError)
"""What bad text raises. The last two come from an escape that names no character."""


def yaml_events(text: str) -> Iterator[Any]:
    """PyYAML's events for a text. Each is a scalar, or the start or end of a list or the like."""
    for event in yaml.parse(text, _LOADER):
        # An escape can spell half of a surrogate pair, which could not be written as UTF-8.
        if isinstance(event, yaml.ScalarEvent) and re.search("[\ud800-\udfff]", event.value):
            mark: Any = event.start_mark
            problem = "found invalid Unicode character escape code"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=mark)
        yield event


def unquote(key: str) -> str:
    """The text that a key in quotes stands for. A key with a bad escape stays as it is."""
    try:
        texts = [event.value for event in yaml_events(key) if isinstance(event, yaml.ScalarEvent)]
    except YAML_ERRORS:
        return key
    return str(texts[0])


def ends_in_quotes(text: str) -> bool:
    """Whether the text ends inside quotes that it has not closed."""
    try:
        list(yaml.scan(text, _LOADER))
    except YAML_ERRORS as error:
        return getattr(error, "context", None) == "while scanning a quoted scalar"
    return False
