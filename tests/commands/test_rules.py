import pytest

from tests.games import RULES


@pytest.mark.parametrize(
    ("locale", "flag", "title"),
    [
        ("C", "", "SCORPION"),
        ("ru_RU.UTF-8", "", "СКОРПИОН"),
        ("ru_RU.UTF-8", "--lang en", "SCORPION"),
        ("de_DE.UTF-8", "--lang RU", "СКОРПИОН"),
    ],
)
def test_the_language_is_the_flags_or_the_locales(scorpion, monkeypatch, locale, flag, title):
    monkeypatch.setenv("LANG", locale)
    lines = scorpion(f"rules {flag}").out.splitlines()
    assert lines[0] == title
    assert max(map(len, lines)) <= 80


def test_help_is_short(scorpion):
    plain, helped = (scorpion("play --seed 1", typed).out.splitlines() for typed in ("", "help"))
    assert len(helped) - len(plain) == 11


def test_each_variant_is_told_its_own_rules(scorpion, golden):
    out = scorpion("rules --variant three-blind-mice,empty=any,runs=stay").out
    assert "10 columns of 5 cards" in out
    assert "type deal" not in out.lower()
    assert "takes only a king" not in out
    assert out == golden


@pytest.mark.parametrize("flag", ["", "--lang ru"])
@pytest.mark.parametrize(("variant", "stock_rule"), RULES)
def test_the_rules_fit_the_screen(scorpion, flag, variant, stock_rule):
    out = scorpion(f"rules --variant {variant} --stock-rule {stock_rule} {flag}").out
    assert max(map(len, out.splitlines())) <= 80
    assert not set(out) & set("|{}")
