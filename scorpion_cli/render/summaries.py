from scorpion_cli.render.stats_text import stats_table as stats_table  # noqa: F401  # SHIM
