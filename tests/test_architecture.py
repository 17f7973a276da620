import ast
import doctest
import inspect
import re
import sys
from functools import cache
from graphlib import TopologicalSorter

import pytest

import notation
import scorpion_cli
from tests.programs import PROJECT, run_program

# A layer may import only from itself and from those after it.
LAYERS = """commands terminal console prompt render batch collection storage play advice solver
    engine notation""".split()
PATHS = [path for name in ("notation", "scorpion_cli") for path in (PROJECT / name).rglob("*.py")]
MODULES = {
    ".".join(path.relative_to(PROJECT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for path in PATHS
}


@cache
def imports_of(module):
    """Those inside functions and under TYPE_CHECKING too."""
    found = []
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.Import):
            found += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found += (name if name in MODULES else node.module for name in names)
    return found


def layer_of(module):
    package, _, rest = module.partition(".")
    return rest.partition(".")[0] if package == "scorpion_cli" else package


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


def test_every_folder_is_a_layer():
    assert {layer_of(module) for module in MODULES} == {*LAYERS, "", "__main__"}


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set(imports_of(module)) & set(MODULES) for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_the_compiled_modules_import_nothing_from_outside_their_folder():
    packed = {module for module in MODULES if module.startswith("scorpion_cli.solver.packed")}
    assert {name for module in packed for name in imports_of(module)} & set(MODULES) <= packed


WRITERS = re.compile(
    r"""os\.(replace|renames?|remove|unlink|rmdir|removedirs|(sym)?link|mkdir|makedirs|mkfifo
        |f?truncate|chmod|chown|utime|open)
    | shutil\.(copy.*|move|rmtree|chown|make_archive|unpack_archive) | io\.FileIO
    | .*\.(write_text|write_bytes|mkdir|touch|unlink|rename|rmdir|symlink_to|hardlink_to)""",
    re.VERBOSE,
)


def writes_a_file(tree):
    true_names = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = true_names.get(ast.unparse(call.func), ast.unparse(call.func))
        modes = [*call.args[:2], *(each.value for each in call.keywords if each.arg == "mode")]
        is_to_write = any(re.fullmatch("'[rbt]*[wxa+][bt+]*'", ast.unparse(m)) for m in modes)
        is_open = name.rpartition(".")[2] in ("open", "fdopen")
        if (WRITERS.fullmatch(name) or (is_open and is_to_write)) and "devnull" not in ast.unparse(
            call
        ):
            return True
    return False


def test_only_storage_writes_files():
    writers = {module for module, tree in MODULES.items() if writes_a_file(tree)}
    assert set(map(layer_of, writers)) == {"storage"}


def test_packed_tables_stay_in_the_solver():
    packed = "scorpion_cli.solver.packed"
    users = {m for m in MODULES if any(name.startswith(packed) for name in imports_of(m))}
    assert set(map(layer_of, users)) == {"solver"}


def test_a_renderer_is_handed_results_and_can_start_no_search():
    for module in (module for module in MODULES if layer_of(module) == "render"):
        for node in ast.walk(MODULES[module]):
            if isinstance(node, ast.ImportFrom) and layer_of(node.module) in (
                "",
                "solver",
                "advice",
            ):
                functions = [alias.name for alias in node.names if alias.name.islower()]
                assert not functions or node.module.endswith(".wording"), module


@pytest.mark.parametrize("package", [notation, scorpion_cli], ids=lambda each: each.__name__)
def test_each_public_name_has_its_own_docstring_and_the_examples_in_it_run(package):
    runner = doctest.DocTestRunner()
    for name in package.__all__:
        public = getattr(package, name)
        assert ast.get_docstring(ast.parse(inspect.getsource(public)).body[0]), name
        for example in doctest.DocTestFinder().find(public):
            runner.run(example)
    assert (runner.failures, runner.tries > 3) == (0, True)


def test_no_module_is_needed_that_windows_lacks():
    posix_only = {"curses", "fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty"}
    assert [module for module in MODULES if posix_only & set(imports_of(module))] == []


def test_the_library_loads_without_the_terminals_packages():
    code = "import sys; from notation import *; from scorpion_cli import *; print(*sys.modules)"
    loaded = run_program([sys.executable, "-c", code]).out.split()
    assert "scorpion_cli.solver.packed.search" in loaded
    assert {"typer", "rich", "prompt_toolkit"}.isdisjoint(loaded)
