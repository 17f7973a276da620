import ast
import sys

import pytest

import notation
import scorpion_cli
from tests.programs import PROJECT, run_program

# Each layer may import those after it.
LAYERS = [
    *(
        f"scorpion_cli.{name}"
        for name in ("commands", "fronts", "render", "advice", "solver", "engine")
    ),
    "notation",
]


def imports_of(layer):
    for path in PROJECT.joinpath(*layer.split(".")).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_imports_point_one_way(layer):
    above = ("typer", *LAYERS[: LAYERS.index(layer)])
    if layer == "notation":
        above += ("scorpion_cli",)
    assert [name for name in imports_of(layer) if name.startswith(above)] == []


@pytest.mark.parametrize("layer", LAYERS)
def test_no_module_is_needed_that_windows_lacks(layer):
    posix_only = {"curses", "fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty"}
    assert posix_only.isdisjoint(imports_of(layer))


def test_the_library_loads_without_the_terminals_packages():
    code = "import sys; from notation import *; from scorpion_cli import *; print(*sys.modules)"
    loaded = run_program([sys.executable, "-c", code]).out.split()
    assert "scorpion_cli.solver.packed.search" in loaded
    assert {"typer", "rich", "prompt_toolkit"}.isdisjoint(loaded)


def test_the_public_names():
    """Programs rely on each of these: a name may be added, and never removed."""
    assert (
        notation.__all__
        == (
            "AmbiguousMoveError Card Comment IllegalMoveError Layout Move Place Record Result"
            " ScorpionError StockRule UnreadableMoveError Variant deal format_game parse_games"
            " read_games read_move"
        ).split()
    )
    assert scorpion_cli.__all__ == (
        "Analysis Game Hint Position Solution Step Verdict analyze hint solve".split()
    )
