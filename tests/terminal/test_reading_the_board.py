"""The board at a glance: long columns, small windows, the arrow keys, colours and encodings."""

import pytest
from rich.color import Color
from rich.style import Style
from rich.terminal_theme import TerminalTheme

from notation.language import catalogue, set_language, with_suits
from scorpion_cli.terminal.look import MANY_COLOURS, SIXTEEN_COLOURS
from tests.games import BLUNDER, LOSS, layout_text, played, put, record_text, run
from tests.lanes import read_downwards

LONG = "10d Kh 2c Qd Ac 2d 5s 5c 4c 2h 9h 6s 8c Kc 8s 6d 10c 8h 3h 5d"
RIGHT, LEFT, ESCAPE = "\x1b[C", "\x1b[D", "\x1b"
LIT = "ffaf00"
XTERMS_COLOURS = (
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
    " 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)


def opened(terminal, arguments, **settings):
    game = terminal(f"play {arguments}", **settings)
    game.prompts("Tab shows")
    return game


def test_a_long_column_reads_downwards_in_two_lanes(terminal, golden):
    screen = opened(terminal, "--seed 530004").enter(LONG, "move 20 ")
    column = played(LONG.split(), 530004).position.masked().columns[2]
    lines = screen.splitlines()
    assert read_downwards([line[22:33] for line in lines[3:19]]) == list(column[3:])
    assert "\n".join(lines[1:]) + "\n" == golden


@pytest.mark.parametrize("size", [(36, 24), (40, 10), (80, 10)], ids=str)
def test_a_window_that_is_too_small_says_how_large_it_must_be(terminal, size):
    game = terminal("play --seed 5", size=size)
    screen = " ".join(game.shows("42x13").split())
    assert f"This window is {size[0]}x{size[1]}" in screen and "♠" not in screen
    game.resize(42, 13)
    game.until(lambda: all(end in game.text for end in ("J♠", "6♦", "6♣", "9♠")))


def test_the_arrow_keys_go_through_the_moves_and_enter_plays_one(terminal):
    game = opened(terminal, "--seed 42")
    offered = []
    for key, move in [(RIGHT, "3h-6"), (RIGHT, "5d-2"), (LEFT, "3h-6"), (LEFT, "2d-7")]:
        game.press(key)
        game.prompts(f"Enter plays {move}.")
        offered.append([game.cell_of(card).bg == LIT for card in ("2♦", "3♦", "3♥", "4♥")])
    assert offered == [[0, 0, 1, 1], [0, 0, 0, 0], [0, 0, 1, 1], [1, 1, 0, 0]]
    game.press(ESCAPE)
    assert "move 0 " in game.prompts("Tab shows")
    assert "move 1 " in game.enter(LEFT, "2d-7 played")
    game.press(f"5d-{LEFT}{LEFT}{LEFT}{RIGHT}{RIGHT}{RIGHT}")
    game.enter("2", "5d-2 played")


def test_the_arrow_keys_light_an_empty_column_and_the_stock(terminal):
    put("a.yaml", layout_text([f"Ah {run('Kh', '2h')}"]))
    game = opened(terminal, "a.yaml")
    game.press(LEFT)
    game.prompts("Enter plays Kh-7")
    assert game.place_of("[....")[0] == 67 and game.cell_of("[....").bg == LIT
    other = terminal(f"play {put('b.sco', record_text(LOSS[:11]))}")
    other.prompts("Only the stock")
    other.press(LEFT)
    other.prompts("Enter plays deal")
    assert other.cell_of("▒▒ ▒▒ ▒▒").bg == LIT


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_column_of_13_stays_straight_over_the_reviews_panel(terminal, language):
    game = terminal(f"replay {put('a.sco', record_text(BLUNDER[:4], 5))} --step --lang {language}")
    game.shows("r: ")
    game.press("r")
    lines = game.shows("v: ").splitlines()
    graph = next(number for number, line in enumerate(lines) if "(" in line)
    assert graph >= 3 + 13
    assert "^?" in lines[graph + 1]


def test_under_a_narrow_bar_the_slip_that_is_shown_keeps_its_mark(terminal):
    game = terminal(f"replay {put('a.sco', record_text(BLUNDER, 5))} --step", size=(60, 24))
    game.shows("r: ")
    game.press("r")
    game.shows("v: ")
    row = game.place_of("Chance to win")[1] + 1
    marks = [cell for cell in game.screen.buffer[row].values() if cell.data.strip()]
    assert [(cell.data, cell.reverse) for cell in marks] == [("?", False), ("?", True)]


def contrast(style):
    """The ratio of WCAG 2, in xterm's colours."""
    colours = [Color.parse(f"#{each}").triplet for each in XTERMS_COLOURS.split()]
    theme = TerminalTheme(colours[0], colours[7], colours[:8], colours[8:])

    def luminance(colour):
        parts = colour.get_truecolor(theme).normalized
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    parsed = Style.parse(style)
    darker, lighter = sorted([luminance(parsed.color), luminance(parsed.bgcolor)])
    return lighter / darker


def test_with_16_colours_everything_can_be_read(terminal):
    palette = SIXTEEN_COLOURS
    backgrounds = palette[palette._fields.index("plain") :]
    faces = [f"{suit} on {each}" for suit in palette.suits.values() for each in backgrounds]
    assert min(map(contrast, [palette.felt, palette.back, *faces])) >= 4.5
    assert contrast(MANY_COLOURS.felt) >= 4.5
    game = opened(terminal, "--seed 42", TERM="xterm")
    cells = [game.cell_of(text) for text in ("stock", "  4   ", "9♣")]
    assert [(cell.fg, cell.bg, cell.bold) for cell in cells] == [
        ("black", "green", False),
        ("black", "green", False),
        ("black", "brightwhite", False),
    ]


def test_a_koi8_terminal_is_spoken_to_and_heard_in_koi8(terminal):
    game = terminal("play --seed 42", LANG="ru_RU.KOI8-R")
    game.until(lambda: "Расклад 42".encode("koi8-r") in game.raw and game.is_drawn())
    game.press("2б\rвыход\r", encoding="koi8-r")
    assert game.end() == 0
    assert "Партия сохранена".encode("koi8-r") in game.raw


def test_every_russian_message_can_be_written_in_koi8():
    set_language("ru", with_suit_letters=True)
    messages = [text for key, text in catalogue()._catalog.items() if key]
    assert len(messages) > 500
    signs = set(with_suits("".join(messages)))
    assert [sign for sign in signs if not sign.encode("koi8-r", "ignore")] == []
