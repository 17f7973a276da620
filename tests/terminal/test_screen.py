import os
import re

from hypothesis import example, given
from hypothesis import strategies as st
from rich.text import Text

from notation import Layout
from notation.cards import PACK
from scorpion_cli import Position, Step
from scorpion_cli.terminal.board import draw_board
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.fitting import board_frame
from scorpion_cli.terminal.look import Look
from tests.games import LONGEST_COLUMN, WIN, played, positions, run, table
from tests.lanes import read_downwards

RANK = "(?:10|[2-9AJQK])"


def lines_of(step, rows, width=80, has_colour=True):
    return [
        line.plain
        for line in draw_board(step, Look(ascii=True, has_colour=has_colour), width, rows).lines
    ]


@given(positions, st.sampled_from([(60, 7), (80, 16), (120, 30)]), st.booleans())
@example(table(*LONGEST_COLUMN).position, (60, 7), True)
def test_each_column_stays_in_its_slot_and_reads_downwards(position, size, has_colour):
    width, rows = size
    lines = lines_of(Step(position), rows, width, has_colour)
    assert len(lines) == rows + 2
    assert max(map(len, lines)) <= width
    lane = len(lines[1]) // len(position.columns)
    for index, column in enumerate(position.masked().columns):
        slot = [line[index * lane : (index + 1) * lane] for line in lines[2:]]
        shown = read_downwards(slot)
        face_up = [card for card in column if card.rank]
        has_a_count = re.search(r"\(\d+\)|(?<![\dx~])\d\d ", " ".join(slot))
        assert shown == face_up or (has_a_count and shown[-1] == face_up[-1])


@given(
    st.permutations(PACK[:39]),
    st.integers(0, 4),
    st.sampled_from([(7, 16, 38), (7, 13, 38), (7, 12, 35), (10, 16, 30)]),
)
def test_at_80_by_24_a_long_column_hides_no_card(cards, down, shape):
    count, rows, length = shape
    columns = (tuple(cards[:length]), tuple(cards[length:]), *[()] * (count - 2))
    layout = Layout(columns, (down, *[0] * (count - 1)), ())
    position = Position.from_layout(layout, "classic" if count == 7 else "three-blind-mice")
    slot = [line[: 80 // count] for line in lines_of(Step(position), rows)[2:]]
    assert read_downwards(slot) == [card for card in position.masked().columns[0] if card.rank]


def test_a_run_is_folded_only_when_it_must_be():
    step = table(run("Kh", "2h"), "Ah").last_step
    assert "K~2h" in lines_of(step, rows=11)[2]
    assert "~" not in "".join(lines_of(step, rows=12))


def test_the_last_move_and_the_card_turned_up_have_signs_of_their_own():
    text = "\n".join(lines_of(played(WIN[:2], 5).last_step, rows=20))
    assert re.findall(rf"[>+] ?{RANK}[cdhs]", text) == ["+ 3c", "> 5h"]


def test_a_long_column_keeps_its_shape_whatever_is_played_or_said_elsewhere(monkeypatch):
    monkeypatch.setattr("os.get_terminal_size", lambda *stream: os.terminal_size((80, 24)))
    display = Display(ascii=True, reveal=False)
    game = table(
        f"{run('Ks', '5s')} {run('Kh', '6h')}", run("5h", "3h"), "2h As", "2s Ah", "4s", "3s"
    )

    def first_column(message_rows):
        lines = board_frame(display, [""], game.last_step, [Text("said")] * message_rows).lines
        return re.findall(
            rf"(?:{RANK}~)?{RANK}[cdhs]", " ".join(line.plain[:11] for line in lines[3:])
        )

    game.play("5h-1")
    shape = first_column(0)
    game.play("3s-5")
    assert shape == first_column(1) == first_column(5) and "K~3h" in shape


def test_two_columns_with_lanes_do_not_touch():
    cards = PACK[:39:2] + PACK[1:39:2]
    position = table(" ".join(cards[:20]), " ".join(cards[20:])).position
    lines = lines_of(Step(position), rows=16)
    assert lines[1].startswith("---- 1 ---- --- 2 ----")
    assert {line[11] for line in lines[1:]} == {" "}


def test_the_sign_under_a_column_goes_where_room_is_short():
    def has_a_lone_sign(rows):
        return any(line.split()[:1] == ["h"] for line in lines_of(step, rows))

    step = table(run("Kh", "2h"), "Ah").last_step
    assert (has_a_lone_sign(14), has_a_lone_sign(13)) == (True, False)


def test_a_title_that_is_cut_keeps_its_move_number(monkeypatch):
    monkeypatch.setattr("os.get_terminal_size", lambda *stream: os.terminal_size((80, 24)))
    heading = ["Задача 1 из 5: ваша партия 24 декабря, ход 14", "что пойдёт не так, ход 1 из 3" * 2]
    title = board_frame(
        Display(ascii=False, reveal=False), heading, played([]).last_step, []
    ).lines[0]
    assert len(title) == 80 and ", ход 14   что" in title.plain


def test_a_display_follows_the_window_and_leaves_exported_sizes_alone(monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setenv("LINES", "40")
    display = Display(ascii=True, reveal=False)
    for size in [(60, 20), (150, 50)]:
        monkeypatch.setattr(
            "os.get_terminal_size", lambda stream, size=size: os.terminal_size(size)
        )
        assert display.styled([Text("a".ljust(size[0]))]) == "a".ljust(size[0])
        assert (display.width, display.height) == size
    assert (os.environ["COLUMNS"], os.environ["LINES"]) == ("120", "40")
