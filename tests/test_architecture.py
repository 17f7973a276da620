import ast
import sys
from graphlib import TopologicalSorter

import pytest

import notation
import scorpion_cli
from tests.programs import PROJECT, run_program

# A layer may import only from itself and from those after it.
LAYERS = (
    "commands terminal console render batch collection storage play advice solver engine"
    " translations notation"
).split()
MODULES = {
    ".".join(path.relative_to(PROJECT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for package in ("notation", "scorpion_cli")
    for path in (PROJECT / package).rglob("*.py")
}


def imports_of(module):
    """Those inside functions and under TYPE_CHECKING too."""
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


def layer_of(module):
    package, _, rest = module.partition(".")
    return rest.partition(".")[0] if package == "scorpion_cli" else package


def test_every_folder_is_a_layer_and_subfolders_are_seen():
    assert {layer_of(module) for module in MODULES} == {*LAYERS, "", "__main__"}
    assert {"notation.reading.game_splitter", "scorpion_cli.solver.packed.knots"} <= set(MODULES)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    allowed = set(LAYERS[LAYERS.index(layer) :])
    if layer in ("commands", "render", "play", "batch"):
        allowed.add("")  # the public API, which loads the solver on first use
    wrong = [
        (module, name)
        for module in MODULES
        for name in imports_of(module)
        if layer_of(module) == layer
        if (name in MODULES and layer_of(name) not in allowed)
        or (name.startswith("typer") and layer != "commands")
    ]
    assert wrong == []


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set(imports_of(module)) & set(MODULES) for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_the_compiled_modules_import_nothing_from_outside_their_folder():
    packed = {module for module in MODULES if module.startswith("scorpion_cli.solver.packed")}
    assert {name for module in packed for name in imports_of(module)} & set(MODULES) <= packed


def writes_a_file(call):
    name = ast.unparse(call.func)
    if name == "open":
        modes = [arg.value for arg in call.args[1:2] if isinstance(arg, ast.Constant)]
        return bool(set("".join(modes)) & set("wxa+")) and "devnull" not in ast.unparse(call)
    in_os = "replace rename remove unlink link mkdir makedirs truncate".split()
    return name in [f"os.{each}" for each in in_os] or name.endswith(
        (".write_text", ".write_bytes", ".mkdir", ".touch", "TemporaryFile")
    )


def test_only_storage_writes_files():
    calls = ((m, n) for m, tree in MODULES.items() for n in ast.walk(tree) if type(n) is ast.Call)
    assert {layer_of(module) for module, call in calls if writes_a_file(call)} == {"storage"}


def test_no_module_is_needed_that_windows_lacks():
    posix_only = {"curses", "fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty"}
    assert [module for module in MODULES if posix_only & set(imports_of(module))] == []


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
            " Rules ScorpionError StockRule UnreadableMoveError Variant Variation deal"
            " format_game parse_games read_games read_move"
        ).split()
    )
    assert scorpion_cli.__all__ == (
        """Analysis Cause Game Hint Judgement Odds Position Review Solution Step Verdict analyze
        ease guesses hint odds review solve""".split()
    )
