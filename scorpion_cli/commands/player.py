"""The commands for a player between games: rules and stats."""

from notation.language import _
from notation.variants import Variant, read_rules
from scorpion_cli.commands import options
from scorpion_cli.console.output import warn, write, write_object
from scorpion_cli.render import manual


@options.described(
    _("Explain how to play, and how to play well."), example="scorpion rules --lang ru"
)
def rules(
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
) -> None:
    write(manual.rules(*read_rules(variant or Variant.CLASSIC, stock_rule)))


@options.described(
    _("Show your results in each variant."),
    _("They are worked out from the games that you played on a terminal."),
    example="scorpion stats --json",
)
def stats(as_json: options.AsJson = False) -> None:
    from scorpion_cli.render.stats_table import stats_object, stats_table
    from scorpion_cli.storage.saved import saved_games
    from scorpion_cli.storage.stats import gather

    results = gather(saved_games(warn, latest_first=False))
    if as_json:
        for variant, each in results.items():
            write_object(stats_object(variant, each))
    else:
        write(stats_table(results))
