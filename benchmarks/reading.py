"""`validate` on many games, beside python-chess on PGN, and beside itself on a tenth as many."""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import chess
import chess.pgn

from benchmarks.measure import SCORPION, median_seconds, peak_megabytes
from notation import format_game
from scorpion_cli import Game

READ_PGN = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8") as file:
    while game := chess.pgn.read_game(file):
        assert not game.errors
"""


def write_scorpion_games(path, count):
    """Random play to the end, each game on a deal of its own. Gives the number of moves."""
    random = Random(1)
    moves = 0
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            # Both shuffles: a quarter of the numbers are below 32,000.
            game = Game.from_seed(number // 4 if number % 4 == 0 else 32_000 + number)
            while game.moves_made < 80 and (legal := game.position.legal_moves):
                game.play(random.choice(legal))
            moves += game.moves_made
            file.write(format_game(game.to_record()))
    return moves


def write_chess_games(path, count):
    random = Random(1)
    moves = 0
    with path.open("w", encoding="utf-8") as file:
        for _ in range(count):
            board = chess.Board()
            while board.ply() < 80 and (legal := list(board.legal_moves)):
                board.push(random.choice(legal))
            moves += board.ply()
            print(chess.pgn.Game.from_board(board), end="\n\n", file=file)
    return moves


def against_python_chess():
    with TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "games.sco"), Path(folder, "games.pgn")
        our_moves, their_moves = write_scorpion_games(ours, 30_000), write_chess_games(theirs, 3000)
        commands = [[SCORPION, "validate", ours], [sys.executable, "-c", READ_PGN, theirs]]
        our_time, their_time = median_seconds(commands, 5)
    rate, peer = our_moves / our_time, their_moves / their_time
    what = f"`validate`, 30,000 games of {our_moves / 30_000:.0f} moves"
    beside = f"python-chess {chess.__version__}: {peer:,.0f} moves/s"
    return [(what, f"{rate:,.0f} moves/s", beside, f"{rate / peer:.1f}")]


def picking():
    with TemporaryDirectory() as folder:
        many, few = Path(folder, "many.sco"), Path(folder, "few.sco")
        write_scorpion_games(many, 100_000)
        write_scorpion_games(few, 10_000)
        pick = [SCORPION, "games", "--where", "status=lost", "--where", "moves_made>40"]
        ours, validate = median_seconds([[*pick, many], [SCORPION, "validate", many]], 3)
        much, little = (peak_megabytes([*pick, path]) for path in (many, few))
    what = "`games --where`, 100,000 games"
    return [
        (
            what,
            f"{100_000 / ours:,.0f} games/s",
            f"`validate`: {100_000 / validate:,.0f} games/s",
            f"{validate / ours:.2f}",
        ),
        (f"{what}: memory", f"{much:.0f} MB", f"10,000: {little:.0f} MB", f"{much / little:.2f}"),
    ]


def scaling():
    with TemporaryDirectory() as folder:
        commands = []
        for count in (100_000, 10_000):
            write_scorpion_games(Path(folder, f"{count}.sco"), count)
            commands.append([SCORPION, "validate", Path(folder, f"{count}.sco")])
        many, few = median_seconds(commands, 3)
        much, little = map(peak_megabytes, commands)
    what = "`validate`, 100,000 games"
    return [
        (f"{what}: time", f"{many:.1f} s", f"10,000 games: {few:.2f} s", f"{many / few:.1f}"),
        (f"{what}: memory", f"{much:.0f} MB", f"10,000: {little:.0f} MB", f"{much / little:.2f}"),
    ]
