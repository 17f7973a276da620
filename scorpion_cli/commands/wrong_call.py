"""A command line that Typer refuses, said in our own words and in the user's language.

Of its errors Typer exports only `BadParameter` and their common base. So the others are told apart
by the facts that they carry, such as the name of an option.
"""

from collections.abc import Collection
from typing import Any

import typer

from notation import ScorpionError
from notation.exceptions import bad_call
from notation.language import _, one_of, quoted
from notation.syntax.names import nearest


def wrong_call(
    error: typer.TyperException, commands: Collection[str], arguments: list[str]
) -> ScorpionError:
    if isinstance(error, typer.BadParameter) and error.param:
        return _with_advice(_about_a_value(error.param, error.message))
    if hasattr(error, "option_name"):
        return _about_an_option(error)
    if arguments and arguments[0] not in commands:
        message = _("there is no command {command}", command=quoted(arguments[0]))
        return _with_advice(message, guess=nearest(arguments[0], commands))
    return _with_advice(_("there are more arguments than the command takes"))


def _about_an_option(error: Any) -> ScorpionError:
    # Only the error about an unknown option has a place for the options that were perhaps meant.
    if hasattr(error, "possibilities"):
        message = _("there is no option {option}", option=quoted(error.option_name))
        guess = error.possibilities[0] if error.possibilities else None
        return _with_advice(message, guess)
    message = _(
        "{option} is given no value where it needs one, or one where it takes none",
        option=error.option_name,
    )
    return _with_advice(message)


def _about_a_value(parameter: Any, complaint: str) -> str:
    # Typer has no complaint about a value that was not given at all.
    if not complaint:
        return _("{name} is missing", name=parameter.human_readable_name)
    reason = _what_it_takes(parameter.type) or complaint
    return _("{option} cannot take this value: {reason}", option=parameter.opts[0], reason=reason)


def _what_it_takes(kind: Any) -> str | None:
    """Say what a choice or an integer option takes. Give None for any other kind of value."""
    if getattr(kind, "choices", None):
        return _("choose {names}", names=one_of(kind.choices))
    if "int" not in kind.name:
        return None
    if getattr(kind, "min", None) is None:
        return _("it takes a whole number")
    if kind.max is None:
        return _("it takes a whole number from {least} up", least=kind.min)
    return _("it takes a whole number from {least} to {most}", least=kind.min, most=kind.max)


def _with_advice(message: str, guess: str | None = None) -> ScorpionError:
    if guess:
        return bad_call(message, _("did you mean {guess}?", guess=guess))
    advice = _("scorpion help lists the commands, and scorpion help COMMAND the options of one")
    return bad_call(message, advice)
