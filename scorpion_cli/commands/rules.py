from notation.language import _
from notation.variants import Variant, read_rules
from scorpion_cli.commands import options
from scorpion_cli.commands.declaring import command
from scorpion_cli.console.output import write
from scorpion_cli.render import manual


@command(_("Explain how to play, and how to play well."), example="scorpion rules --lang ru")
def rules(variant: options.VariantName = None, stock_rule: options.StockRuleName = None) -> None:
    write(manual.rules(*read_rules(variant or Variant.CLASSIC, stock_rule)))
