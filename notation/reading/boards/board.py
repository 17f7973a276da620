"""A board that was pasted in, or typed under `rows:` or `columns:` with no dashes."""

import re
from collections import Counter
from itertools import chain

from notation.cards import KING, PACK, UNKNOWN
from notation.errors import Place, ScorpionError, bad_deal, bad_file, quoted
from notation.language import _, ngettext, sentences
from notation.layout import Layout, check_pack
from notation.reading.boards.alignment import columns_by_cells, columns_of, is_split_into_cells
from notation.reading.boards.grid import TITLE, GridLine, read_grid_line, read_labels
from notation.reading.header import how_to_start, read_word
from notation.reading.piles import card_spellings, count_face_down, unstated_stock
from notation.record import text_at, whole_line
from notation.syntax.cells import Cell, Columns
from notation.syntax.keys import KeyLine, is_divider
from notation.syntax.position_line import LINE
from notation.syntax.scalars import Node
from notation.syntax.tokens import read_line
from notation.variants import Variant

STOCK_KEYS = ("stock", "talon", "reserve", "запас", "резерв")
_STOCK = re.compile(rf'(?i)\s*"?({"|".join(STOCK_KEYS)})\s*:"?(.*?)(?: {{2,}}\w+: .*)?')
_FOOTER = re.compile(r"\s(?:finished|собрано):.*")  # what `export` prints after the stock
_NO_STOCK = ("dealt", "none", "сдан", "нет")
_MOST_LINES = 2 * len(PACK)


class Board:
    def __init__(self, place: Place, key: str | None = None) -> None:
        self.place = place
        self.key = key  # `rows` or `columns`, if the board stands under one
        self.is_open = True  # whether further lines may belong to it
        self.title: re.Match[str] | None = None
        self.labels: GridLine | None = None
        self.lines: list[GridLine] = []
        self.stock: Node | None = None
        self.has_talon = self.has_footer = self.counts_empty_cells = False
        self.empty_lines: list[GridLine] = []  # of nothing but commas or semicolons

    @property
    def has_empty_cells(self) -> bool:
        if self.key == "columns":
            return bool(self.empty_lines)
        return bool(self.key or self.labels) and is_split_into_cells(self.lines, self.labels)

    def goes_on(self, text: str, key: KeyLine | None) -> bool:
        """Whether a line is more of this board. One that could be something else is not."""
        content = text.strip()
        if key:
            return key.name in STOCK_KEYS and not self.stock and bool(key.rest or not self.key)
        if content.startswith("#"):
            return read_grid_line(0, text).is_cells
        if is_divider(text):
            return not (self.lines or self.stock or content.strip("-"))  # a table's top border
        if content[:1] in "{" or LINE.match(text) or (self.labels and TITLE.fullmatch(text)):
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
            if self.stock:
                raise bad_deal(_("the board has two stocks"), None, place)
            cards = re.sub(r"(?<!\S)###?(?!\S)", UNKNOWN, stock[2]).partition(" #")[0].strip()
            cards = re.sub(r"^\[([^]]*)]$", r"\1", cards)  # a YAML list
            self.stock = Node("" if cards in _NO_STOCK else cards.replace('"', " "), place)
            self.has_talon, self.has_footer = stock[1].lower() == "talon", stock[0] != text
        elif text.strip(" \t,;|+=-─") or (self.key == "columns" and text.strip() == "-"):
            line = read_grid_line(number, text)
            if word := next(iter(line.other_words), None):
                message = _("{text} is not a card", text=quoted(text_at(word)))
                raise bad_deal(message, card_spellings(), word)
            if len(self.lines) == _MOST_LINES or len(line.cards) > _MOST_LINES:
                raise bad_deal(_("this board has more cards than a pack"), None, place)
            self.lines.append(line)
        elif re.fullmatch("[,; ]+", text) and len(self.empty_lines) < _MOST_LINES:
            self.empty_lines.append(GridLine(place, [], []))

    def read(self, values: dict[str, Node]) -> tuple[Layout, str | None]:
        """The layout, and a notice of how it was read. Its rules and stock go into `values`."""
        if self.title:
            values["variant"] = Node(self.title[2], self.place)
            values["stock-rule"] = Node(self.title[3], self.place)
        if self.stock:
            values["stock"] = self.stock
        stated = read_word(values, "variant", Variant.read)
        variants = [stated] if stated else [Variant.CLASSIC] if self.key else list(Variant)
        lines = self.lines + (self.empty_lines if self.counts_empty_cells else [])
        columns = [line.cards for line in sorted(lines, key=lambda line: line.place)]
        has_direction = self.key or self.labels or self.has_talon  # lines are rows, or columns
        is_pack = not has_direction and (len(columns) == 1 or {*map(len, columns)} <= {1})
        is_rows = self.key == "rows" or bool(self.labels and not self.key)
        undealt: list[Cell] = []
        if is_pack:
            columns, undealt, variants = self._deal_pack(variants)
            values.pop("stock", None)
        elif not has_direction:
            is_rows = self._is_rows(variants)
        if is_rows and self.counts_empty_cells:
            columns = columns_by_cells(self.lines, self.labels, variants[0].rules.columns)
        elif is_rows and (self.labels or columns):
            columns = columns_of(self.lines, self.labels, bool(self.title) or self.has_footer)
        of_width = (variant for variant in variants if variant.rules.columns == len(columns))
        variant = _dealt_by(columns, variants) or next(of_width, variants[0])
        values["variant"] = Node(variant, self.place)
        cards = tuple(tuple(cell.card for cell in column) for column in columns)
        stock = tuple(cell.card for cell in undealt) or unstated_stock(cards, variant.rules)
        layout = Layout(cards, self._face_down(columns, variant), stock)
        return layout, None if self.key else _how_read(is_pack, is_rows, variant)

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

    def _is_rows(self, variants: list[Variant]) -> bool:
        """Whether the lines are rows. The board is refused unless its face-down cards tell."""
        by_line = [line.cards for line in self.lines]
        usual = Counter(map(len, by_line)).most_common(1)[0][0]
        if odd := next((line for line in self.lines if len(line.cards) != usual), None):
            message = ngettext(
                "this line has {count} card, and most have {usual}",
                "this line has {count} cards, and most have {usual}",
                len(odd.cards),
                usual=usual,
            )
            advice = _("if no card is missing, put rows: or columns: above the board")
            raise bad_deal(message, advice, odd.place)
        as_rows = _dealt_by([list(cells) for cells in zip(*by_line, strict=True)], variants)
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


def _how_read(is_pack: bool, is_rows: bool, variant: Variant) -> str:
    if is_pack:
        return _("the cards are read as a pack in dealing order, under {variant}", variant=variant)
    if not is_rows:
        return _("the board is read with a line for each column, under {variant}", variant=variant)
    return _("the board is read as it looks, a line for each row, under {variant}", variant=variant)


def _dealt_by(columns: Columns, variants: list[Variant]) -> Variant | None:
    """The first variant whose face-down cards lie as these do."""
    hidden = [[cell.is_hidden for cell in column] for column in columns]
    for variant in variants:
        if hidden == [[n < down for n in range(variant.rules.rows)] for down in variant.face_down]:
            return variant
    return None
