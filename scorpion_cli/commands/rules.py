"""The command `rules`, which explains the game under the rules that are named."""

from notation import Variant
from notation.language import _
from notation.variants import read_rules
from scorpion_cli.commands import options
from scorpion_cli.console.output import write
from scorpion_cli.render import replies


@options.command(
    _("Explain how to play, and how to play well."), example="scorpion rules --lang ru"
)
def rules(variant: options.VariantName = None, stock_rule: options.StockRuleName = None) -> None:
    write(replies.rules(*read_rules(variant or Variant.CLASSIC, stock_rule)))
