"""A board that was pasted in, or typed under `rows:` or `columns:` with no dashes."""

import re
from collections import Counter
from contextlib import suppress
from itertools import chain

from notation.cards import KING, PACK, UNKNOWN, Cell, Columns
from notation.errors import Place, ScorpionError, bad_deal, bad_file, quoted
from notation.language import _, ngettext, sentences
from notation.layout import Layout, absent_suits, check_pack, finished_suits, locate, score
from notation.reading.fields import Field
from notation.reading.grid import (
    TITLE,
    GridLine,
    columns_of,
    mark_the_gaps,
    read_grid_line,
    read_labels,
)
from notation.reading.header import how_to_start, read_word
from notation.reading.piles import card_spellings, count_face_down, unstated_stock
from notation.record import text_at, whole_line
from notation.syntax.keys import STOCK_KEYS, KeyLine, is_divider
from notation.syntax.position_line import LINE
from notation.syntax.scalars import Node
from notation.syntax.tokens import read_line, read_move
from notation.variants import Variant

_STOCK = re.compile(rf'(?i)\s*"?({"|".join(STOCK_KEYS)})\s*:"?(.*?)(?: {{2,}}\w+: .*)?')
_HEADING = re.compile(r"(?i)\s*tableau\s*:\s*")
# What `export` prints after the stock, in either language.
_FOOTER = re.compile(r"(?i)\s(?:finished|собрано):.*")
_SCORE = re.compile(r"(?i)\s(?:score|очки)\s+([0-9]{1,9})\b")
_LAST_MOVE = re.compile(r"(?i)\s(?:last\s+move|последний\s+ход):\s*([^\s#]+)")
_NOTHING = re.compile(r"(?i)[\[(<]?\s*(?:dealt|none|empty|сдан|нет|пусто|-*)\s*[])>]?")
_MOST_LINES = 2 * len(PACK)


def starts_board(text: str, is_under_a_key: bool, has_talon: bool) -> bool:
    """Whether a line opens a board. One that could be something else does not."""
    line, content = read_grid_line(0, text), text.strip()
    if re.match("-(?!-)|{", content):  # an item of a list
        return False
    is_empty_column = content == ":" if has_talon else is_under_a_key and not content.strip(",;")
    is_row = line.is_cells if is_under_a_key and text[0].isspace() else line.is_mostly_cells
    return bool(is_row or is_empty_column or read_labels(0, text) or TITLE.fullmatch(text))


def is_row_of_backs(text: str) -> bool:
    """Whether a line that looks like a comment is cards, the first of them `##`."""
    return read_grid_line(0, text).is_cells


def holds_cards(column: Field) -> bool:
    return not _labelled_column(column).other_words


def _labelled_column(column: Field) -> GridLine:
    """The line of a key such as `Column 1`, with all but its cards blanked out."""
    text, cards = column.lines[0], _without_brackets(column.head.rest)
    line = read_grid_line(column.number, cards.rjust(text.rfind(cards) + len(cards)))
    words = [word._replace(text=text) for word in line.other_words]
    return line._replace(place=column.place, other_words=words)


def _without_brackets(text: str) -> str:
    """The cards of a stock or a column, which may stand in a list, or be a word for none."""
    cards = re.sub(
        r"^\[([^]]*)]$", r"\1", re.sub(r"(?:^|\s)#(?!##?(?:\s|$)|\s*#).*", "", text).strip()
    )
    return "" if _NOTHING.fullmatch(cards) else cards


class Board:
    def __init__(self, place: Place, key: str | None = None) -> None:
        self.place = place
        self.key = key  # `rows` or `columns`, if the board stands under one
        self.title: re.Match[str] | None = None
        self.labels: GridLine | None = None
        self.lines: list[GridLine] = []
        self.empty_lines: list[GridLine] = []  # of nothing but commas or semicolons
        self.stocks: list[Node] = []
        self.footer: Place | None = None
        self.has_talon = False

    def goes_on(self, text: str, key: KeyLine | None) -> bool:
        """Whether a line is more of this board. One that could be something else is not."""
        content = text.strip()
        if key:
            heads_a_list = self.key and key.name == "stock" and not key.rest
            is_stock = key.name in STOCK_KEYS and not (self.stocks or heads_a_list)
            return is_stock or bool(_HEADING.fullmatch(text) and not self.lines)
        if is_divider(text):
            return not (self.lines or self.stocks or content.strip("-"))  # a table's top border
        if content[0] == "{" or LINE.match(text) or (self.labels and TITLE.fullmatch(text)):
            return False  # another game starts
        if self.key and not content.strip(",; "):
            return True  # a spreadsheet's empty row
        could_be_moves = self.lines and not read_grid_line(0, text).is_cells
        return not (could_be_moves and read_line(text).is_readable)

    def add(self, number: int, text: str) -> None:
        place = whole_line(number, text)
        if not self.lines and (title := TITLE.fullmatch(text)):
            self.title = title
        elif not self.lines and (labels := read_labels(number, text)):
            self.labels = labels
        elif stock := _STOCK.fullmatch(_FOOTER.sub("", text)):
            cards = re.sub(r"(?<!\S)###?(?!\S)", UNKNOWN, _without_brackets(stock[2]))
            self.stocks.append(Node(cards.replace('"', " "), place))
            self.has_talon = stock[1].lower() == "talon"
            self.footer = place if stock[0] != text else None
        elif re.fullmatch("[,; ]+", text):
            self.empty_lines.append(GridLine(place, [], []))
        elif _HEADING.fullmatch(text):
            pass
        elif text.strip(" \t,;|+=-─") or (self.key == "columns" and text.strip() == "-"):
            self.lines.append(line := read_grid_line(number, text))
            if max(len(self.lines), len(line.cards)) > _MOST_LINES:
                raise bad_deal(_("this board has more cards than a pack"), None, place)

    def add_column(self, column: Field) -> None:
        self.lines.append(_labelled_column(column))

    def read(self, values: dict[str, Node]) -> tuple[Layout, str | None]:
        """The layout, and a notice of how it was read. Its rules and stock go into `values`."""
        if word := next((word for line in self.lines for word in line.other_words), None):
            message = _("{text} is not a card", text=quoted(text_at(word)))
            raise bad_deal(message, card_spellings(), word)
        if self.stocks[1:]:
            raise bad_deal(_("the board has two stocks"), None, self.stocks[1].place)
        if self.stocks:
            values["stock"] = self.stocks[0]
        if self.title:
            values["variant"] = Node(self.title[2], self.place)
            values["stock-rule"] = Node(self.title[3], self.place)
        stated = read_word(values, "variant", Variant.read)
        variants = [stated] if stated else [Variant.CLASSIC] if self.key else list(Variant)
        lines = self.lines
        if self.key == "columns" and self.empty_lines and len(lines) < variants[0].rules.columns:
            lines = sorted(lines + self.empty_lines, key=lambda line: line.place)
        columns = [line.cards for line in lines]
        is_dump = self.has_talon and (
            _dealt_by(columns, variants) or not _dealt_by(_transposed(columns), variants)
        )
        has_direction = self.key or self.labels or is_dump  # lines are rows, or columns
        is_pack = not has_direction and (len(columns) == 1 or {*map(len, columns)} <= {1})
        is_rows = self.key == "rows" or bool(self.labels and not self.key)
        undealt: list[Cell] = []
        if is_pack:
            columns, undealt, variants = self._deal_pack(variants)
            values.pop("stock", None)
        elif not has_direction:
            is_rows = self._is_rows(variants)
        if is_rows and (self.labels or columns):
            columns = self._columns_of_rows(variants)
        of_width = (variant for variant in variants if variant.rules.columns == len(columns))
        variant = _dealt_by(columns, variants) or next(of_width, variants[0])
        values["variant"] = Node(variant, self.place)
        cards = tuple(tuple(cell.card for cell in column) for column in columns)
        stock = tuple(cell.card for cell in undealt) or unstated_stock(cards, variant.rules)
        layout = Layout(cards, self._face_down(columns, variant), stock)
        return layout, None if self.key else _how_read(is_pack, is_rows, variant)

    def check_footer(self, layout: Layout) -> None:
        """A card in the wrong column often shows in the score or in the last move."""
        text = self.footer.text if self.footer else ""
        found = score(layout, len(finished_suits(layout))) if text else 0
        if (stated := _SCORE.search(text)) and int(stated[1]) != found:
            message = _(
                "the footer says score {stated}, but these cards give {found}",
                stated=stated[1],
                found=found,
            )
            raise bad_deal(message, mark_the_gaps(), self.footer)
        if (last := _LAST_MOVE.search(text)) and not _may_follow(last[1], layout):
            message = _(
                "these cards cannot follow the footer's last move, {move}", move=quoted(last[1])
            )
            raise bad_deal(message, mark_the_gaps(), self.footer)

    def _columns_of_rows(self, variants: list[Variant]) -> Columns:
        longest = max((len(line.cards) for line in self.lines), default=0)
        marked = [len(line.slots) for line in self.lines]
        widths = sorted(variant.rules.columns for variant in variants)
        fitting = [w for w in widths if w in marked and w >= longest]
        width = next(iter(fitting + [w for w in widths if w >= longest]), longest)
        width = len(self.labels.slots) if self.labels else width
        return columns_of(self.lines, self.labels, width, bool(self.title or self.footer))

    def _face_down(self, columns: Columns, variant: Variant) -> tuple[int, ...]:
        """Columns of the dealt length with nothing marked face down are an opening deal."""
        is_marked = any(cell.is_down if self.key else cell.is_hidden for cell in chain(*columns))
        is_deal = set(map(len, columns)) == {variant.rules.rows} and not (self.title or is_marked)
        if is_deal or len(columns) != variant.rules.columns:  # `read_layout` refuses a wrong width
            return variant.face_down
        return tuple(count_face_down([c.is_hidden for c in each], self.place) for each in columns)

    def _deal_pack(self, variants: list[Variant]) -> tuple[Columns, list[Cell], list[Variant]]:
        cells = [cell for line in self.lines for cell in line.cards]
        if (count := len(cells)) < KING:
            raise bad_file(_("these moves have no deal"), how_to_start(), self.place)
        if count != len(PACK):
            message = ngettext(
                "this pack has {count} card, not 52", "this pack has {count} cards, not 52", count
            )
            try:
                check_pack(Layout((tuple(cell.card for cell in cells),), (0,), ()))
            except ScorpionError as error:
                message = sentences(message, error.message)
            raise bad_deal(message, None, self.place)

        def laid_out(variant: Variant) -> Columns:
            width, end = variant.rules.columns, len(cells) - variant.rules.stock_size
            return [cells[index:end:width] for index in range(width)]

        variant = next((v for v in variants if _dealt_by(laid_out(v), [v])), variants[0])
        return laid_out(variant), cells[len(cells) - variant.rules.stock_size :], [variant]

    def _has_gaps(self, variants: list[Variant]) -> bool:
        """Whether the lines leave places empty, as only the rows of a later position do."""
        lengths = [len(line.cards) for line in self.lines]
        widths = {variant.rules.columns for variant in variants}
        if any(len(line.slots) > len(line.cards) > 0 for line in self.lines):
            return True
        if len(set(lengths)) > 1 and len(lengths) > max(lengths) and len(lengths) not in widths:
            return True
        with suppress(ScorpionError):
            lengths = [*map(len, self._columns_of_rows(variants))]
            return lengths != sorted(lengths, reverse=True)
        return False

    def _is_rows(self, variants: list[Variant]) -> bool:
        """Whether the lines are rows. The board is refused unless its face-down cards tell."""
        by_line = [line.cards for line in self.lines]
        usual = Counter(map(len, by_line)).most_common(1)[0][0]
        if self._has_gaps(variants):
            return True
        if odd := next((line for line in self.lines if len(line.cards) != usual), None):
            message = ngettext(
                "this line has {count} card, and most have {usual}",
                "this line has {count} cards, and most have {usual}",
                len(odd.cards),
                usual=usual,
            )
            advice = _("if no card is missing, put rows: or columns: above the board")
            raise bad_deal(message, advice, odd.place)
        as_rows = _dealt_by(_transposed(by_line), variants)
        if bool(as_rows) != bool(_dealt_by(by_line, variants)):
            return bool(as_rows)
        advice = _(
            "put rows: above the board if it is as it looks, or columns: if each line is a column"
        )
        sized = (v for v in Variant if {v.rules.rows, v.rules.columns} == {usual, len(by_line)})
        if (variant := as_rows or next(sized, None)) not in (None, Variant.CLASSIC):
            advice = sentences(advice, _("above that, put variant: {variant}", variant=variant))
        message = _("the face-down cards do not tell whether these lines are rows or columns")
        raise bad_deal(message, advice, self.place)


def _may_follow(text: str, layout: Layout) -> bool:
    """Whether this could be the move that led to the layout."""
    try:
        card, column, _onto, _source = read_move(text, len(layout.columns))
    except ScorpionError:
        return False
    if card is None or card.suit in absent_suits(layout):
        return card is not None or not layout.stock
    index, depth = locate(layout.columns, card) or (-1, 0)
    return index + 1 == column and (not depth or layout.columns[index][depth - 1] is card.builds_on)


def _how_read(is_pack: bool, is_rows: bool, variant: Variant) -> str:
    if is_pack:
        return _("the cards are read as a pack in dealing order, under {variant}", variant=variant)
    if not is_rows:
        return _("the board is read with a line for each column, under {variant}", variant=variant)
    return _("the board is read as it looks, a line for each row, under {variant}", variant=variant)


def _transposed(lines: Columns) -> Columns:
    """Nothing, unless the lines are equally long."""
    is_even = len({*map(len, lines)}) == 1
    return [list(cells) for cells in zip(*lines, strict=True)] if is_even else []


def _dealt_by(columns: Columns, variants: list[Variant]) -> Variant | None:
    """The first variant whose face-down cards lie as these do."""
    hidden = [[cell.is_hidden for cell in column] for column in columns]
    for variant in variants:
        if hidden == [[n < down for n in range(variant.rules.rows)] for down in variant.face_down]:
            return variant
    return None
