"""Declaring a command: its help, and the groups of options that it shares with others."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Any, NamedTuple

import typer

from notation.language import _
from scorpion_cli.console.language import LANGUAGES

Function = Callable[..., Any]


class MadeBy(NamedTuple):
    """In `Annotated`: the command takes this function's options, and is given what it returns."""

    function: Function


def command(*paragraphs: str, example: str) -> Callable[[Function], Function]:
    """The paragraphs are its help, since a docstring could not be marked for translation."""

    def declare(function: Function) -> Function:
        declared = _with_groups_spread(function, _language_option())
        declared.__name__ = function.__name__
        declared.__doc__ = "\n\n".join([*paragraphs, _("Example: {command}", command=example)])
        return declared

    return declare


def _language_option() -> Parameter:
    """It is declared for the help and for Tab alone: `choose_language` has taken it away."""
    help = _("The language; by default, on a terminal, the locale's.")
    option = typer.Option(None, metavar="en|ru", help=help, autocompletion=lambda: LANGUAGES)
    return Parameter("lang", Parameter.KEYWORD_ONLY, default=option, annotation=str | None)


def _with_groups_spread(function: Function, *more: Parameter) -> Function:
    """The function as Typer must see it: with each group's options in the place of the group."""
    own, groups = {}, {}
    for name, parameter in signature(function).parameters.items():
        made_by = getattr(parameter.annotation, "__metadata__", [None])[-1]
        if isinstance(made_by, MadeBy):
            groups[name] = _with_groups_spread(made_by.function)
        else:
            own[name] = parameter.replace(kind=Parameter.KEYWORD_ONLY)

    def call(**values: Any) -> Any:
        made = {name: group(**values) for name, group in groups.items()}
        return function(**made, **{name: values[name] for name in own})

    every = dict(own)
    for group in groups.values():
        every.update(signature(group).parameters)
    every.update((parameter.name, parameter) for parameter in more)
    call.__signature__ = Signature(list(every.values()))  # type: ignore[attr-defined]
    call.__annotations__ = {name: each.annotation for name, each in every.items()}
    return call
