"""`games --group-by` and `games --merge`, each beside itself on a tenth as many games."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.measure import SCORPION, median_seconds, peak_megabytes
from notation import format_game
from scorpion_cli import Game


def write_attempts(path, count, deals):
    """Random play by a hundred players, with a comment of its own in each game."""
    random = Random(1)
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            game = Game.from_seed(5 + number % deals)
            while game.moves_made < 80 and (legal := game.position.legal_moves):
                game.play(random.choice(legal))
            game.header["player"] = f"player {random.randrange(100)}"
            game.add_comment(f" try {number}")
            file.write(format_game(game.to_record()))
    return path


def run():
    with TemporaryDirectory() as folder:

        def commands(options, count, deals):
            files = (write_attempts(Path(folder, f"{n}"), n, deals) for n in (count, count // 10))
            return [[SCORPION, "games", file, *options.split()] for file in files]

        much, little = map(peak_megabytes, commands("--group-by player", 100_000, 1000))
        what = "`games --group-by`, 100,000 games: memory"
        rows = [(what, f"{much:.0f} MB", f"a tenth: {little:.0f} MB", f"{much / little:.2f}")]
        for count, deals, of in ((3000, 1, "one deal"), (20_000, 100, "100 deals")):
            many, few = median_seconds(commands("--merge", count, deals), 3)
            what = f"`games --merge`, {count:,} games of {of}"
            rows.append((what, f"{many:.1f} s", f"a tenth: {few:.2f} s", f"{many / few:.1f}"))
    return rows
