"""`rules` and `schema`, which print texts that ship with the program."""

import json
from typing import Annotated

import typer

from notation import Variant
from notation.errors import bad_call, quoted
from notation.language import _, one_of
from notation.variants import read_rules
from scorpion_cli.commands import options
from scorpion_cli.console.output import write
from scorpion_cli.render import replies
from scorpion_cli.render.templates import DATA


@options.command(
    _("Explain how to play, and how to play well."), example="scorpion rules --lang ru"
)
def rules(variant: options.VariantName = None, stock_rule: options.StockRuleName = None) -> None:
    write(replies.rules(*read_rules(variant or Variant.CLASSIC, stock_rule)))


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
    names = [kind["$ref"].rpartition("/")[2] for kind in whole["anyOf"]]
    if name is not None and name not in names:
        message = _("{text} is not a kind of line", text=quoted(name))
        raise bad_call(message, _("choose {names}", names=one_of(names)))
    if name is not None:
        whole["anyOf"] = [whole["anyOf"][names.index(name)]]
    write(json.dumps(whole, indent=2))
