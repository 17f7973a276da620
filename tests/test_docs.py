"""The README and the manual are run as they are shown."""

import doctest
import re
import shlex
import shutil

import pytest
from typer.main import get_command

import notation
import scorpion_cli
from scorpion_cli.commands.app import build_app
from tests.programs import EXAMPLES, PROJECT, run_program

PAGES = {path.name: path for path in [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]}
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


def test_the_manual_has_every_option_and_no_other():
    commands = get_command(build_app()).commands.values()
    flags = {flag for command in commands for option in command.params for flag in option.opts}
    built = {flag for flag in flags if flag.startswith("--")} | {"--help", "--install-completion"}
    assert set(re.findall(r"--[a-z-]+[a-z]", TEXTS["commands.md"])) == built


@pytest.mark.parametrize("package", [notation, scorpion_cli], ids=lambda module: module.__name__)
def test_the_manual_has_every_public_name(package):
    assert set(package.__all__) <= set(re.findall(r"\w+", TEXTS["python-api.md"]))


def test_the_picture_is_what_its_command_makes(scorpion):
    recipe = re.search(
        r"scorpion (export .*) --output (\S+)", (PROJECT / "Makefile").read_text("utf-8")
    )
    assert scorpion(f"{recipe[1]} --format svg").out == (PROJECT / recipe[2]).read_text("utf-8")
