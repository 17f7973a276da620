"""The command `schema`, which prints the JSON Schema that ships with the program."""

import json
from typing import Annotated

import typer

from notation.exceptions import bad_call
from notation.language import _, one_of, quoted
from scorpion_cli.commands import options
from scorpion_cli.console.output import write
from scorpion_cli.render.templates import DATA


@options.command(
    _("Print the JSON Schema of the lines that --json prints."), example="scorpion schema state"
)
def schema(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help=_("One kind of line, such as state. Default: any.")),
    ] = None,
) -> None:
    whole = json.loads((DATA / "schema.json").read_bytes())
    kinds = {kind["$ref"].rpartition("/")[2]: kind for kind in whole["anyOf"]}
    if name is not None:
        if name not in kinds:
            message = _("{text} is not a kind of line", text=quoted(name))
            raise bad_call(message, _("choose {names}", names=one_of(list(kinds))))
        whole["anyOf"] = [kinds[name]]
    write(json.dumps(whole, indent=2))
