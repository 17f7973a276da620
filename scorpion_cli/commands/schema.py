import json
from typing import Annotated

import typer

from notation.errors import bad_call, quoted
from notation.language import _, one_of
from scorpion_cli.commands.declaring import command
from scorpion_cli.console.output import write
from scorpion_cli.render.templates import DATA


@command(
    _("Print the JSON Schema of the lines that --json prints."), example="scorpion schema state"
)
def schema(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help=_("One kind of line, such as state. Default: any.")),
    ] = None,
) -> None:
    whole = json.loads((DATA / "schema.json").read_bytes())
    names = [kind["$ref"].rpartition("/")[2] for kind in whole["anyOf"]]
    if name is not None and name not in names:
        message = _("{text} is not a kind of line", text=quoted(name))
        raise bad_call(message, _("choose {names}", names=one_of(names)))
    if name is not None:
        whole["anyOf"] = [whole["anyOf"][names.index(name)]]
    write(json.dumps(whole, indent=2))
