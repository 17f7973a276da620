import re
from random import Random

import pytest
from babel.messages.pofile import read_po
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from notation import Card, Move, Result, StockRule, Variant, format_game, read_move
from notation.cards import PACK
from notation.language import listed, set_language, shown
from notation.moves import DEAL
from scorpion_cli.advice.levels import Level
from scorpion_cli.commands.app import COMMANDS
from scorpion_cli.engine.spoilers import seen_cards
from tests.games import BLUNDER, LOSS, played, put, random_game, record_text
from tests.programs import PROJECT, SCORPION, run_program
from tests.test_messages import CALLS, blanks

with (PROJECT / "notation/locale/ru/LC_MESSAGES/scorpion.po").open("rb") as file:
    CATALOGUE = {
        each.id[0] if each.pluralizable else each.id: each for each in read_po(file) if each.id
    }
SAID = {
    call.args[0].value for _, call in CALLS if getattr(call.func, "id", "") in ("_", "ngettext")
} | {
    message if isinstance(message, str) else message[0]
    for page in PROJECT.glob("scorpion_cli/render/data/*.html")
    for _line, _function, message in extract_from_ast(Environment().parse(page.read_text("utf-8")))
}


def english(text):
    names = "scorpion stdin play help"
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
    said = "".join(scorpion(call, status=None)).replace("pley", "")
    assert re.search("[а-я]", said)
    assert not english(said)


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
        "games - --format csv",
    ],
)
def test_files_and_fixed_words_are_never_translated(scorpion, small_samples, call):
    game = record_text(BLUNDER[:6], 5)
    assert scorpion(f"{call} --lang ru", game, None).out == scorpion(call, game, None).out


def test_the_locale_does_not_speak_on_a_pipe(scorpion, monkeypatch):
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")
    assert scorpion("export --seed 1").out.isascii()


@pytest.mark.parametrize("variant", [*Variant, "easy,runs=stay"])
@pytest.mark.parametrize("stock_rule", StockRule)
def test_a_russian_board_reads_back(scorpion, variant, stock_rule):
    game = format_game(random_game(Random(1), variant, stock_rule).to_record())
    board = scorpion("export - --lang ru --reveal", game).out
    assert not re.search("[A-Za-z]", board.replace("runs=stay", ""))
    assert len({scorpion("export - --format line", text).out for text in (board, game)}) == 1


@pytest.mark.parametrize("has_suit_letters", [False, True])
def test_whatever_is_shown_can_be_typed(has_suit_letters):
    set_language("ru", has_suit_letters)
    assert listed(map(Card, ["Ah", "Jc", "Qd", "Ks"])) == (
        "Тч Вт Дб Кп" if has_suit_letters else "Т♥ В♣ Д♦ К♠"
    )
    for move in [DEAL, *(Move(card, 3) for card in PACK)]:
        assert read_move(shown(move)) == move
    for name in [*Variant, *StockRule, *Result, *Level]:
        assert not shown(name).isascii()
        assert type(name).read(shown(name).upper().replace("Ё", "Е")) is name


def test_no_message_has_a_term_that_the_rules_do_not():
    words = " ".join(str(each.string) for each in CATALOGUE.values())
    assert not re.search("колонк|сходит[ье]\\b|старшинств|последние слова", words)


@pytest.mark.parametrize(
    ("call", "typed", "words"),
    [
        ("play --seed 42", "Qh-5", "Д♥ кладут на К♥"),
        ("play --seed 42 --ascii", "Qh-5", "Дч кладут на Кч"),
        ("play --seed 42 --stock-rule в-любой-момент", "d", "1. сдать"),
        ("play --seed 42", "справка", "на один ранг старше"),
        ("survey --seeds 1..9 --jobs 1", "", "11,11%"),
        ("play --seed 42", "9h.3", "9♥-3?"),
        ("validate none.sco", "", "нет такого файла"),
        ("deal --seed 5 --level лёгкий --variant упрощённый", "", "variant: easy"),
        ("games - --where результат=поражение --sort очки", record_text(LOSS), "классический"),
    ],
)
def test_cards_names_numbers_and_the_systems_errors(scorpion, call, typed, words):
    assert words in "".join(scorpion(f"{call} --lang ru", typed, status=None))


def test_a_russian_page_names_no_unseen_card(scorpion, small_samples):
    page = scorpion("export - --format html --lang ru", record_text(LOSS)).out
    unseen = set(PACK) - seen_cards(played(LOSS))
    set_language("ru")
    assert [card for card in unseen if shown(card) in page] == []


def test_russian_commands_work_in_either_language(scorpion):
    typed = "2б-7\nназад\nвперёд\nсдать\nзаново\nвыход\n3h-6"
    states = scorpion("play --seed 42 --json --stock-rule anytime", typed).objects
    assert [state["last_move"] for state in states] == [None, "2d-7", None, "2d-7", "deal", None]


def test_the_statistics_and_the_help_fit_80_columns(scorpion):
    put("home/a.sco", record_text(LOSS))
    said = scorpion("stats --lang ru").out + scorpion("play --seed 5 --lang ru", "справка").out
    assert max(map(len, said.splitlines())) < 80
