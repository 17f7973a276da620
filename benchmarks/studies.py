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


def growth():
    """Two inputs whose time would grow with the square, each beside a tenth of it."""

    table = "classic/when-stuck/KhJh10h9h8h7h6h5h4h3h2hAhQh/KsJs10s9s8s7s6s5s4s3s2sAs/Qs/////"

    def fixes(folder, count):
        typed = Path(folder, f"fix-{count}")
        typed.write_text("Kh-4\nKh-5\n" * (count // 2) + "fix 2h 3s\n" * count, "utf-8")
        return ["sh", "-c", f"exec {SCORPION} coach {table} --json <{typed}"]

    def merge(folder, count):
        games, keys = Path(folder, f"{count}.sco"), (f"key{n}: {n}\n" for n in range(count))
        others = (f"seed: 5\nplayer: p{n}\n---\n9h-1\n" for n in range(count))
        games.write_text(f"seed: 5\n{''.join(keys)}---\n9h-1\n{''.join(others)}", "utf-8")
        return [SCORPION, "games", games, "--merge"]

    with TemporaryDirectory() as folder:
        for what, call in [
            ("`fix` lines after as many moves", fixes),
            ("games merged under as many keys", merge),
        ]:
            times = median_seconds([call(folder, count) for count in (1000, 100, 2)], 9)
            many, few = ((each - times[2]) * 1000 for each in times[:2])
            yield f"1,000 {what}", f"{many:.0f} ms", f"a tenth: {few:.0f} ms", f"{many / few:.1f}"
