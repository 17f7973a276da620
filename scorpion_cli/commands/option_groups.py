"""Groups of options that several commands share, a feature that Typer lacks.

A group is a function whose parameters are options. A command that names the group takes all those
options, and is given what the function makes of them:

    def _rules(variant: VariantName = None, stock_rule: StockRuleName = None) -> Rules: ...

    def deal(rules: Annotated[Rules, made_by(_rules)]) -> None: ...

Here `deal` takes `--variant` and `--stock-rule`. A group may itself name other groups.
"""

from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperCommand
from typer.main import get_command


def made_by(function: Callable[..., object]) -> Any:
    """Say, inside `Annotated`, that a parameter's value is made by this group of options.

    To Typer the parameter is an option whose default is the function. `CommandWithGroups` puts the
    group's options in its place, so the parser is never used: it only lets Typer accept any type.
    """
    return typer.Option(default_factory=function, parser=str)


class CommandWithGroups(TyperCommand):
    """A command that takes its own options, and after them those of its groups."""

    def __init__(self, name: str | None, **settings: Any) -> None:
        super().__init__(name, **settings)
        self._own_names: list[str] = []
        self._groups: dict[str, CommandWithGroups] = {}
        by_name = {}
        for parameter in self.params:
            assert parameter.name
            if callable(parameter.default):
                self._groups[parameter.name] = options_of(parameter.default)
            else:
                self._own_names.append(parameter.name)
                by_name[parameter.name] = parameter
        for group in self._groups.values():
            for parameter in group.params:
                assert parameter.name
                by_name[parameter.name] = parameter
        self.params = list(by_name.values())

    def invoke(self, ctx: Any) -> Any:
        """Call each group with the values of its options, and then the command's own function."""
        assert self.callback
        made = {name: group.invoke(ctx) for name, group in self._groups.items()}
        own = {name: ctx.params[name] for name in self._own_names}
        return self.callback(**made, **own)


def options_of(function: Callable[..., object]) -> CommandWithGroups:
    """Have Typer read a function's options, as it would those of a command."""
    app = typer.Typer(add_completion=False)
    app.command(cls=CommandWithGroups)(function)
    command = get_command(app)
    assert isinstance(command, CommandWithGroups)
    return command
