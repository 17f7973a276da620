import re

import pytest
from babel.messages.pofile import read_po

from scorpion_cli.commands.app import COMMANDS
from tests.games import BLUNDER, LOSS, put, record_text
from tests.programs import PROJECT, SCORPION, run_program
from tests.test_messages import CALLS, blanks

with (PROJECT / "scorpion_cli/locale/ru/LC_MESSAGES/scorpion.po").open("rb") as file:
    CATALOGUE = {
        each.id[0] if each.pluralizable else each.id: each for each in read_po(file) if each.id
    }
SAID = {
    call.args[0].value for _, call in CALLS if getattr(call.func, "id", "") in ("_", "ngettext")
}


def english(text):
    names = "scorpion classic hard easy stdin anytime reserve play deal when stuck"
    return set(re.findall(r"(?<![-\w\[.])[a-z]{3,}(?![-\w\].])", text)) - set(names.split())


def test_every_message_has_a_translation_and_none_is_left_over():
    assert set(CATALOGUE) == SAID


def test_each_translation_has_the_same_blanks():
    for message in CATALOGUE.values():
        source, forms = (
            (message.id[1], message.string)
            if message.pluralizable
            else (message.id, [message.string])
        )
        assert len(forms) == (3 if message.pluralizable else 1)
        assert all(form and blanks(form) == blanks(source) for form in forms), source
        assert not message.fuzzy


def test_counts_take_three_forms(scorpion):
    lines = [
        scorpion(f"replay - --lang ru --at {n}", record_text(LOSS)).out.split()[-1]
        for n in (1, 2, 5)
    ]
    assert lines in (["ход", "хода", "ходов"], ["хода", "ходов", "ходов"])


@pytest.mark.parametrize(
    "call",
    [
        "replay a.sco",
        "hint a.sco --at 3",
        "stats",
        "games a.sco",
        "validate a.sco",
        "survey --seeds 1..9 --jobs 1",
        "play --oops",
        "play --at x",
        "pley",
        "deal --count 0",
        "validate",
    ],
)
def test_a_command_speaks_russian(scorpion, monkeypatch, call):
    monkeypatch.setenv("SCORPION_LANG", "ru")
    put("a.sco", record_text(LOSS))
    shown = "".join(scorpion(call, status=None)).replace("pley", "")
    assert re.search("[а-я]", shown)
    assert not english(shown)


@pytest.mark.parametrize("command", ["", *list(COMMANDS)[:2]])
def test_the_help_speaks_russian(command):
    out = run_program([SCORPION, *command.split(), "--help", "--lang=ru"]).out
    assert not re.search(r"Usage|Options|Show|default|\bthe\b", out)


@pytest.mark.parametrize(
    "call",
    [
        "fmt -",
        "replay - -q",
        "replay - --json",
        "export - --format yaml",
        "solve -",
        "analyze -",
        "review - --at 1",
        "games - --format csv",
    ],
)
def test_files_and_fixed_words_are_never_translated(scorpion, small_samples, call):
    game = record_text(BLUNDER[:6], 5)
    assert scorpion(f"{call} --lang ru", game, None).out == scorpion(call, game, None).out


def test_the_locale_does_not_speak_on_a_pipe(scorpion, monkeypatch):
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")
    assert scorpion("export --seed 1").out.isascii()


def test_a_russian_board_reads_back(scorpion):
    board = scorpion("export - --lang ru --reveal", record_text(LOSS[:12])).out
    assert (
        scorpion("export - --format line", board).out
        == scorpion("export - --format line", record_text(LOSS[:12])).out
    )


def test_russian_commands_work_in_either_language(scorpion):
    typed = "2б-7\nназад\nвперёд\nсдать\nзаново\nвыход\n3h-6"
    states = scorpion("play --seed 42 --json --stock-rule anytime", typed).objects
    assert [state["last_move"] for state in states] == [None, "2d-7", None, "2d-7", "deal", None]
