"""Gathering the lines of a board: cards pasted in, or typed under `rows:` not as a YAML list.

    Deal 42 (classic, stock when-stuck)      a title, as Scorpion prints it
       1    2    3    4    5    6    7       the labels of the columns
      ??   ??   ??   ??   Kh   3d   9c       rows of cards, or a line for each column
      ...
    stock: ?? ?? ??   finished: none         the stock, and the footer that Scorpion prints

`??` is a card that is not known. All but the cards may be missing. The module `grid` cuts a line
into cells, `board_layout` says where the cards lie, and `board_footer` checks them against the
footer.
"""

import re

from notation.cards import PACK, UNKNOWN
from notation.exceptions import bad_deal
from notation.language import _
from notation.places import Place, whole_line
from notation.reading.fields import Field
from notation.reading.grid import TITLE, GridLine, read_grid_line, read_labels
from notation.syntax.keys import STOCK_KEYS, KeyLine, is_divider
from notation.syntax.position_line import POSITION_LINE
from notation.syntax.scalars import Node
from notation.syntax.tokenizer import read_line

_STOCK = re.compile(
    rf'(?i)\s*"?(?P<key>{"|".join(STOCK_KEYS)})\s*:"?(?P<cards>.*?)(?: {{2,}}\w+: .*)?'
)
_HEADING = re.compile(r"(?i)\s*tableau\s*:\s*")
# `scorpion export` prints this after the stock, in either language.
_FOOTER = re.compile(r"(?i)\s(?:finished|собрано):.*")
_WORD_FOR_NO_CARDS = re.compile(r"(?i)[\[(<]?\s*(?:dealt|none|empty|сдан|нет|пусто|-*)\s*[])>]?")
# Among cards a `#` starts a comment, but `##` and `###` are face-down cards.
_COMMENT = re.compile(r"(?:^|\s)#(?!##?(?:\s|$)|\s*#).*")
_HASHES = re.compile(r'(?<![^\s,;|"])###?(?![^\s,;|"])')
_BORDER_CHARS = " \t,;|+=-─"
# No board has more lines than this, or more cards in a line.
_MOST_LINES = 2 * len(PACK)


def starts_board(text: str, is_under_a_key: bool, has_talon: bool) -> bool:
    """Whether a line opens a board. A line that could also be something else gives False.

    `is_under_a_key` says that `rows:` or `columns:` stands right above the line. `has_talon` says
    that the key `talon` came before it, as in the boards of the solitaire program PySolFC.
    """
    content = text.strip()
    is_item_of_a_list = re.match("-(?!-)|{", content)
    if is_item_of_a_list:
        return False
    if read_labels(0, text) or TITLE.fullmatch(text):
        return True
    is_empty_column = content == ":" if has_talon else is_under_a_key and not content.strip(",;")
    if is_empty_column:
        return True
    line = read_grid_line(0, text)
    # An indented line under a key could be YAML as well, so it must hold nothing but cells.
    if is_under_a_key and text[0].isspace():
        return line.is_cells
    return line.is_mostly_cells


def is_row_of_backs(text: str) -> bool:
    """Whether a line that looks like a comment is a row that starts with `##`, a card's back."""
    return read_grid_line(0, text).is_cells


def holds_cards(column: Field) -> bool:
    """Whether a field such as `Column 1: 5s 9c` holds nothing but cards."""
    return not _labelled_column(column).other_words


def _labelled_column(column: Field) -> GridLine:
    """Read the cards of a field such as `Column 1`, each with its place in the field's line."""
    text = column.lines[0]
    cards = _bare_cards(column.key_line.rest)
    line = read_grid_line(column.number, cards.rjust(text.rfind(cards) + len(cards)))
    words = [word._replace(text=text) for word in line.other_words]
    return line._replace(place=column.place, other_words=words)


def _bare_cards(text: str) -> str:
    """The cards of a stock or a column, without a comment or the brackets of a list."""
    cards = _COMMENT.sub("", text).strip()
    cards = re.sub(r"^\[([^]]*)]$", r"\1", cards)
    return "" if _WORD_FOR_NO_CARDS.fullmatch(cards) else cards


class Board:
    """A board's lines, sorted by what they are. `key` is the `rows` or `columns` above it."""

    def __init__(self, place: Place, key: str | None = None) -> None:
        self.place = place
        self.key = key
        self.title: re.Match[str] | None = None
        self.labels: GridLine | None = None
        self.lines: list[GridLine] = []
        # A spreadsheet saves an empty row as nothing but commas or semicolons.
        self.empty_lines: list[GridLine] = []
        # A second stock is kept only so that it can be refused.
        self.stocks: list[Node] = []
        self.footer: Place | None = None
        # PySolFC calls the stock `Talon`, and prints a line for each column.
        self.has_talon = False

    def goes_on(self, text: str, key: KeyLine | None) -> bool:
        """Whether a line continues this board, and is not a move or the start of something else."""
        if key:
            return self._takes_key(text, key)
        content = text.strip()
        if is_divider(text):
            # Dashes above the first cards are the top border of a table.
            return not (self.lines or self.stocks or content.strip("-"))
        is_second_title = self.labels and TITLE.fullmatch(text)
        starts_another_game = content[0] == "{" or POSITION_LINE.match(text) or is_second_title
        if starts_another_game:
            return False
        is_empty_row = self.key and not content.strip(",; ")
        if is_empty_row or not self.lines or read_grid_line(0, text).is_cells:
            return True
        is_moves = read_line(text).is_readable
        return not is_moves

    def _takes_key(self, text: str, key: KeyLine) -> bool:
        """Whether a line with a key is the board's stock or its heading."""
        if key.name in STOCK_KEYS:
            heads_a_list = self.key and key.name == "stock" and not key.rest
            return not (self.stocks or heads_a_list)
        return bool(_HEADING.fullmatch(text)) and not self.lines

    def add(self, number: int, text: str) -> None:
        if not self.lines and self._add_if_above_cards(number, text):
            return
        place = whole_line(number, text)
        stock = _STOCK.fullmatch(_FOOTER.sub("", text))
        if stock:
            self._add_stock(stock, place)
        elif re.fullmatch("[,; ]+", text):
            self.empty_lines.append(GridLine(place, [], []))
        elif not (_HEADING.fullmatch(text) or self._is_border(text)):
            line = read_grid_line(number, text)
            self.lines.append(line)
            if len(self.lines) > _MOST_LINES or len(line.cards) > _MOST_LINES:
                raise bad_deal(_("this board has more cards than a pack"), None, place)

    def add_column(self, column: Field) -> None:
        """Add a field such as `Column 1: 5s 9c`."""
        self.lines.append(_labelled_column(column))

    def _add_if_above_cards(self, number: int, text: str) -> bool:
        """Take a line if it is the title or the labels, and say whether it was."""
        title = TITLE.fullmatch(text)
        if title:
            self.title = title
            return True
        labels = read_labels(number, text)
        if labels:
            self.labels = labels
        return labels is not None

    def _add_stock(self, stock: re.Match[str], place: Place) -> None:
        cards = _HASHES.sub(UNKNOWN, _bare_cards(stock["cards"]))
        self.stocks.append(Node(cards.replace('"', " "), place))
        self.has_talon = stock["key"].lower() == "talon"
        has_footer = stock[0] != place.text
        self.footer = place if has_footer else None

    def _is_border(self, text: str) -> bool:
        is_empty_column = self.key == "columns" and text.strip() == "-"
        return not is_empty_column and not text.strip(_BORDER_CHARS)
