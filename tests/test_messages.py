"""All that a person reads is marked for translation, as whole sentences with named blanks."""

import ast
import re
from gettext import NullTranslations
from string import Formatter

import pytest

from scorpion_cli.prompt.commands import COMMANDS
from tests.games import BLUNDER, LOSS, WIN, put, record_text
from tests.notation.test_refused_files import REFUSED
from tests.test_architecture import MODULES

CALLS = [
    (module, node)
    for module, tree in MODULES.items()
    for node in ast.walk(tree)
    if isinstance(node, ast.Call)
]


def blanks(message):
    fields = list(Formatter().parse(message))
    assert not any(spec for _, _, spec, _ in fields), "a blank is filled with text"
    return {name for _, name, _, _ in fields if name is not None}


def test_each_message_is_one_literal_and_is_given_its_blanks():
    marked = [call for module, call in CALLS if ast.unparse(call.func) in ("_", "ngettext")]
    assert len(marked) > 300
    for call in marked:
        is_plural = call.func.id == "ngettext"
        given = {keyword.arg for keyword in call.keywords}
        for message in call.args[: 1 + is_plural]:
            assert isinstance(message, ast.Constant), ast.unparse(call)
            assert blanks(message.value) - {"count"} == given - {"count"}, ast.unparse(call)


def test_no_throwaway_name_hides_the_marker():
    for module, tree in MODULES.items():
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == "_"]
        assert len({type(node.ctx) for node in names}) < 2, module


def test_no_error_or_notice_is_given_bare_words():
    for module, call in CALLS:
        name = ast.unparse(call.func)
        if re.fullmatch(r".*(ScorpionError|MoveError)|bad_\w+|notice|warn|write|aside", name):
            for text in call.args:
                parts = text.values if isinstance(text, ast.JoinedStr) else [text]
                words = [part.value for part in parts if isinstance(part, ast.Constant)]
                assert not re.search(r"\w \w", str(words)), (module, ast.unparse(call))


class Blotted(NullTranslations):
    """A language whose every word is a blot, so that any English that is left stands out."""

    def gettext(self, message):
        return re.sub(r"({[^}]*})|[A-Za-z]+", lambda match: match[1] or "█", message)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


def blot(monkeypatch):
    monkeypatch.setattr("notation.language.catalogue", Blotted)


TYPED = "moves\nhint\nsolve\nreview\nhelp\n2d\nundo\nredo\nrestart\nsave b\nKh\n9h\n1-2\nd\nnew 5"
NAMES = """won lost playing scorpion classic easy hard when-stuck anytime deal stdin home sco
    bad-move wrong-suit
    king-needs-empty-column target-not-free no-such-move moves-remain""".split()


@pytest.mark.parametrize(
    "call",
    [
        "play --seed 42 --keep-going",
        "replay a.sco",
        "validate a.sco",
        "hint a.sco --game 2 --at 5",
        "solve --seed 17 --format moves",
        "survey --seeds 1..9 --jobs 1",
        "stats",
    ],
)
def test_a_command_says_nothing_unmarked(scorpion, monkeypatch, call):
    blot(monkeypatch)
    put("a.sco", record_text(WIN, 5) + record_text(BLUNDER, 5) + record_text([LOSS[0], "3h-2"]))
    put("home/a.sco", record_text(WIN, 5))
    shown = "".join(scorpion(call, TYPED, status=None))
    assert "█" in shown
    assert set(re.findall(r"[A-Za-z][a-z-]{2,}\b(?<!-)", shown)) <= {*NAMES, *COMMANDS}


@pytest.mark.parametrize("case", REFUSED)
def test_a_files_fault_says_nothing_unmarked(scorpion, monkeypatch, case):
    blot(monkeypatch)
    error = scorpion("validate - --json", REFUSED[case][0], status=1).objects
    message = next(each["error"]["message"] for each in error if not each["valid"])
    own_words = re.sub(r"'[^']*'", "", message)
    if case not in ("an open quote", "broken json"):  # these quote a library's words
        assert not re.search(r"[a-z]{2} [a-z]{2}", own_words)
