"""The files in `data/`: the pages, the rules and the JSON Schema."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from notation import language
from notation.syntax.escapes import visible

if TYPE_CHECKING:
    from jinja2 import Environment

DATA = Path(__file__).with_name("data")


def rendered(name: str, **values: object) -> Iterator[str]:
    """Fill a template piece by piece, since a game or a list may be very long.

    In HTML every value is escaped.
    """
    return _environment().get_template(name).generate(values, lang=language.language_code())


@cache
def _environment() -> "Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(DATA),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals |= {"_": language._, "shown": language.shown, "visible": visible}
    # Unlike `_`, this leaves a message's `{placeholders}` for a page's script to fill.
    environment.globals["gettext"] = lambda message: language.catalogue().gettext(message)
    return environment
