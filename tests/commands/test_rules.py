import pytest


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


def test_help_takes_ten_lines(scorpion):
    plain, helped = (scorpion("play --seed 1", typed).out.splitlines() for typed in ("", "help"))
    assert len(helped) - len(plain) == 10
