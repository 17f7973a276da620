"""Values compare as people read them."""

import sys

import pytest

from scorpion_cli.collection.values import dates_in
from tests.conditions import CONDITIONS, GAMES
from tests.games import put
from tests.programs import run_program


def numbers(outcome):
    return [row["game"] for row in outcome.objects]


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_condition(scorpion, condition):
    put("a.sco", GAMES)
    found = scorpion(f"games a.sco --where '{condition}' --json", status=(0, 3))
    assert numbers(found) == CONDITIONS[condition]


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("result=won, moves<60", "holds a second condition"),
        ("moves<60 result=won", "holds a second condition"),
        ("moves<6o", "'6o' is not a number"),
        ("moves<100%", "'100%' is not a number"),
        ("deal>1,500", "could be read in two ways"),
        ("round<1,500", "could be read in two ways"),
    ],
)
def test_a_condition_that_would_be_misread_is_a_wrong_call(scorpion, condition, cause):
    assert cause in scorpion(f"games - --where '{condition}'", GAMES, status=2).err


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2026-01-05",
            "2026-1-5",
            "2026.01.05",
            "2026/01/05",
            "20260105",
            "2026-01-05T23:59:00+03:00",
        ),
        *(
            "05.01.2026",
            "5.1.2026",
            "5. 1. 2026",
            "Mon Jan 05 2026",
            "Mon Jan  5 10:00:00 UTC 2026",
        ),
        *("5 Jan 2026", "January 5th, 2026", "05-Jan-2026", "5 января 2026", "05.01.2026 18:30"),
        *("Mon 2026-01-05", "Monday, 2026/01/05", "пн 05.01.2026", "5 янв. 2026 г."),
        *("понедельник, 5 января 2026 г. в 18:30", "5 янв. 2026\u202fг., 18:30"),
    ],
)
def test_each_usual_spelling_is_the_same_day(text):
    assert [str(each.date()) for each in dates_in(text)] == ["2026-01-05"]


def test_each_russian_month_is_read_as_a_phone_or_a_spreadsheet_shortens_it():
    months = "янв. февр. мар. апр. мая июн. июл. авг. сент. окт. нояб. дек.".split()
    assert [dates_in(f"5 {name} 2026 г.")[0].month for name in months] == [*range(1, 13)]


@pytest.mark.parametrize(
    "text",
    [
        "1.10",
        "2026",
        "May 2026",
        "Jan 5",
        "2026.??.??",
        "2026-13-01",
        "1.2.3",
        "Cup 2026",
        "2026 " * 15,
    ],
)
def test_no_date_is_guessed(text):
    assert dates_in(text) == ()


def test_a_warning_names_each_value_that_is_neither_earlier_nor_later(scorpion):
    err = scorpion("games - --where 'date>=2026-06-01'", GAMES).err
    assert "'03/08/2026' could be two dates" in err and "'soon' is not a date" in err
    assert err.count("warning") == 2


def test_dates_are_sorted_and_grouped_as_dates(scorpion):
    assert numbers(scorpion("games - --sort date --json", GAMES)) == [1, 2, 3, 8, 4, 6, 5, 7, 9]
    falling = scorpion("games - --sort -date --json", GAMES)
    assert (numbers(falling), falling.err.count("warning")) == ([6, 4, 2, 3, 8, 1, 5, 7, 9], 2)
    rows = scorpion("games - --group-by date --sort -games --json", GAMES).objects
    assert (rows[0]["group"], rows[0]["games"]) == ("2026.01.05", 3)


@pytest.mark.parametrize(
    ("condition", "is_loaded"), [("player=x", False), ("date>2026-01-01", True)]
)
def test_the_library_for_dates_is_loaded_only_for_a_date(condition, is_loaded):
    call = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "scorpion_cli",
        "games",
        "-",
        "--where",
        condition,
    ]
    assert (
        "dateutil" in run_program(call, GAMES.encode(), status=3 * (not is_loaded)).err
    ) == is_loaded


def test_a_notice_counts_the_games_that_lack_a_key_to_compare(scorpion):
    games = "seed: 1\ndate: 2026-01-05\nscorpion: 1\n" + "scorpion: 1\nseed: 2\n" * 2
    found = scorpion("games - --where 'date<=2026-01-25' --where 'try<2' --json", games)
    assert numbers(found) == [1]
    assert found.err == "scorpion: note: 2 games have no 'date', and are left out\n"
    assert scorpion("games - --where date=2026-01-05 --where hints=0", games).err == ""
