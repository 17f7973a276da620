"""The README and the manual are run as they are shown."""

import doctest
import re
import shlex
import shutil
import sys
from functools import partial

import pytest
from typer.main import get_command

import notation
import scorpion_cli
from scorpion_cli import Game, Position
from scorpion_cli.commands.app import build_app
from tests.programs import EXAMPLES, PROJECT, run_program
from tests.screenshots import terminal_pictures

PAGES = {
    path.name: path for path in [*sorted(PROJECT.glob("*.md")), *sorted(PROJECT.glob("docs/*.md"))]
}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def examples(away_from_home):
    shutil.copytree(EXAMPLES, "examples")


def run_transcript(block):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        out = run_program(["bash", "-c", f"set -o pipefail; exec 2>&1; {command}"]).out
        assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), (command, out)


@pytest.mark.parametrize("page", [name for name, text in TEXTS.items() if BLOCK.search(text)])
def test_what_a_page_shows_is_what_happens(scorpion, page):
    for language, block in BLOCK.findall(TEXTS[page]):
        assert language in ("console", "pycon", "sh", "yaml", "text")
        if language == "console":
            run_transcript(block)
        elif language == "yaml":
            scorpion("fmt --check -", block)
        elif language == "sh":
            for line in re.findall(r"^scorpion (.*)", block, re.MULTILINE):
                scorpion(shlex.join(shlex.split(line, comments=True)))
    assert doctest.testfile(str(PAGES[page]), module_relative=False, encoding="utf-8").failed == 0


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", TEXTS[page]):
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", TEXTS[target.name], re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z-]*[a-z]", text))


def test_the_reference_of_options_is_what_the_commands_give(tmp_path):
    # A process of its own is needed, since another test may have loaded the help in Russian.
    made = tmp_path / "options.md"
    run_program([sys.executable, "-m", "tests.reference", made], cwd=PROJECT)
    assert TEXTS["options.md"] == made.read_text(encoding="utf-8"), "run: make reference"


def test_each_command_has_the_options_that_the_manual_gives_it():
    sections = re.split(r"^## ", TEXTS["commands.md"], flags=re.MULTILINE)
    for name, command in get_command(build_app()).commands.items():
        (own,) = (text for text in sections if text.startswith(f"{name}\n"))
        built = {flag for option in command.params for flag in option.opts}
        assert (name, flags_in(own) - built) == (name, set())


def api_names():
    """Each name in the first cells of the API's tables, with its owner."""
    for title, rows in re.findall(
        r"^\| `(\w+)` \|.*\n.*\n((?:\|.*\n)+)", TEXTS["python-api.md"], re.M
    ):
        owner = {"notation": notation, "scorpion_cli": scorpion_cli}.get(title)
        for row in rows.splitlines():
            for name in re.findall(r"`(\w+)(?:\([^`]*\))?`", row.split("|")[1]):
                yield owner or getattr(scorpion_cli, title), name


def test_each_name_that_the_manual_shows_exists():
    game = Game.from_seed(1)
    samples = {Game: game, Position: game.position}
    shown = list(api_names())
    assert len(shown) > 40
    assert [name for owner, name in shown if not hasattr(samples.get(owner, owner), name)] == []


def test_the_pictures_are_of_todays_terminal():
    # The clock is in the first row of text.
    without_clock = partial(re.sub, r'(?m)^<text .* y="27" .*$', "")
    for name, picture in terminal_pictures().items():
        assert without_clock(picture) == without_clock((PROJECT / "docs" / name).read_text("utf-8"))
