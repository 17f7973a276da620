"""A board that was pasted in, or typed under `rows:` or `columns:` with no dashes.

It becomes the values of a header. Between rows and columns there is never a guess.
"""

import re
from collections import Counter
from itertools import chain

from notation.cards import KING, PACK, UNKNOWN
from notation.errors import Place, ScorpionError, quoted
from notation.language import _, ngettext, sentences
from notation.layout import Layout, check_pack
from notation.reading.grid import GridLine, Slot, as_it_looks, read_grid_line, read_labels
from notation.reading.header import how_to_start, read_word
from notation.reading.nodes import Node
from notation.record import whole_line
from notation.rules import Rules
from notation.syntax.cells import Cell
from notation.variants import Variant

Columns = list[list[Cell]]

# What `export` prints above and below a board, in either language.
TITLE = re.compile(r"\s*(?:\w+ ((?:ms)?[0-9]+)|\w+) \(([\w,=-]+), \w+ ([a-z-]+)\)(?:   .*)?\s*")
_STOCK = re.compile(r"(?i)\s*\"?(stock|talon|reserve|запас|резерв)\s*:\"?(.*?)(?: {2,}\w+: .*)?")
_NO_STOCK = ("dealt", "none", "сдан", "нет")
STOCK_KEYS = ("stock", "talon", "reserve", "запас", "резерв")
_MOST_LINES = 2 * len(PACK)


class Board:
    def __init__(self, place: Place, key: str | None = None) -> None:
        self.place = place
        self.key = key  # `rows` or `columns`, if it stands under one
        self.is_open = True
        self.title: re.Match[str] | None = None
        self.labels: list[Slot] | None = None
        self.lines: list[GridLine] = []
        self.stock: Node | None = None
        self.has_talon = False

    def add(self, number: int, text: str) -> None:
        place = whole_line(number, text)
        if not self.lines and (title := TITLE.fullmatch(text)):
            self.title = title
        elif not self.lines and (labels := read_labels(number, text)):
            self.labels = labels
        elif stock := _STOCK.fullmatch(text):
            if self.stock:
                raise ScorpionError("bad-deal", _("the board has two stocks"), None, place)
            cards = re.sub(r"(?<!\S)###?(?!\S)", UNKNOWN, stock[2]).partition(" #")[0].strip()
            cards = re.sub(r"^\[([^]]*)]$", r"\1", cards)  # a YAML list
            self.stock = Node("" if cards in _NO_STOCK else cards.replace('"', " "), place)
            self.has_talon = stock[1].lower() == "talon"
        elif text.strip(" \t,;|+=-─") or (self.key == "columns" and text.strip() == "-"):
            line = read_grid_line(number, text)
            if line.strangers:
                at = line.strangers[0]
                message = _(
                    "{text} is not a card", text=quoted(at.text[at.column - 1 :][: at.width])
                )
                advice = _("cards are written like Ah, 10d and Ks, or ?? if unknown")
                raise ScorpionError("bad-deal", message, advice, at)
            if len(self.lines) == _MOST_LINES or len(line.slots) > _MOST_LINES:
                raise ScorpionError(
                    "bad-deal", _("this board has more cards than a pack"), None, place
                )
            self.lines.append(line)

    def read(self, values: dict[str, Node]) -> str | None:
        """Add the board to a header's values, and say how it was read."""
        if self.title:
            values |= {
                "variant": Node(self.title[2], self.place),
                "stock-rule": Node(self.title[3], self.place),
            }
        if self.stock:
            values["stock"] = self.stock
        stated = read_word(values, "variant", Variant.read)
        variants = [stated] if stated else list(Variant)
        if not self.key and not self.labels and not self.has_talon and self._is_pack():
            return self._read_pack(values, variants)
        is_rows = self.key == "rows" or bool(self.labels and not self.key)
        if not (self.key or self.labels or self.has_talon):
            is_rows = self._is_rows(variants)
        by_line = [[slot.cell for slot in line.slots] for line in self.lines]
        columns = (
            as_it_looks(self.lines, self.labels)
            if is_rows and (self.labels or by_line)
            else by_line
        )
        variant = self._give(values, columns, [stated or Variant.CLASSIC] if self.key else variants)
        if self.key:
            return None
        if is_rows:
            return _(
                "the board is read as it looks, a line for each row, under {variant}",
                variant=variant,
            )
        return _("the board is read with a line for each column, under {variant}", variant=variant)

    def _is_pack(self) -> bool:
        return len(self.lines) == 1 or all(len(line.slots) == 1 for line in self.lines)

    def _read_pack(self, values: dict[str, Node], variants: list[Variant]) -> str:
        cells = [slot.cell for line in self.lines for slot in line.slots]
        if len(cells) < KING:
            raise ScorpionError(
                "bad-file", _("these moves have no deal"), how_to_start(), self.place
            )
        if len(cells) != len(PACK):
            message = ngettext(
                "this pack has {count} card, not 52",
                "this pack has {count} cards, not 52",
                len(cells),
            )
            try:
                check_pack(Layout((tuple(cell.card for cell in cells),), (0,), ()))
            except ScorpionError as error:
                message = sentences(message, error.message)
            raise ScorpionError("bad-deal", message, None, self.place)

        def laid_out(rules: Rules) -> Columns:
            return [
                cells[index : -rules.stock_size or None : rules.columns]
                for index in range(rules.columns)
            ]

        variant = next((v for v in variants if _dealt_by(laid_out(v.rules), [v])), variants[0])
        rest = cells[len(cells) - variant.rules.stock_size :]
        values["stock"] = Node(" ".join(cell.card for cell in rest), self.place)
        self._give(values, laid_out(variant.rules), [variant])
        return _("the cards are read as a pack in dealing order, under {variant}", variant=variant)

    def _is_rows(self, variants: list[Variant]) -> bool:
        by_line = [[slot.cell for slot in line.slots] for line in self.lines]
        usual = Counter(map(len, by_line)).most_common(1)[0][0]
        if odd := next((line for line in self.lines if len(line.slots) != usual), None):
            message = ngettext(
                "this line has {count} card, and most have {usual}",
                "this line has {count} cards, and most have {usual}",
                len(odd.slots),
                usual=usual,
            )
            advice = _("if no card is missing, put rows: or columns: above the board")
            raise ScorpionError("bad-deal", message, advice, odd.place)
        as_rows = _dealt_by([list(cells) for cells in zip(*by_line, strict=True)], variants)
        as_columns = _dealt_by(by_line, variants)
        if bool(as_rows) != bool(as_columns):
            return bool(as_rows)
        advice = _(
            "put rows: above the board if it is as it looks, or columns: if each line is a column"
        )
        sized = (v for v in Variant if {v.rules.rows, v.rules.columns} == {usual, len(by_line)})
        if (variant := as_rows or next(sized, None)) not in (None, Variant.CLASSIC):
            advice = sentences(advice, _("above that, put variant: {variant}", variant=variant))
        message = _("the face-down cards do not tell whether these lines are rows or columns")
        raise ScorpionError("bad-deal", message, advice, self.place)

    def _give(self, values: dict[str, Node], columns: Columns, variants: list[Variant]) -> Variant:
        of_width = (variant for variant in variants if variant.rules.columns == len(columns))
        variant = _dealt_by(columns, variants) or next(of_width, variants[0])
        is_marked = any(
            cell.is_down or (not self.key and cell.card is UNKNOWN) for cell in chain(*columns)
        )
        is_deal = set(map(len, columns)) == {variant.rules.rows} and not (self.title or is_marked)
        texts = [
            " ".join(f"({c.card})" if _is_hidden(c) and not is_deal else c.card for c in column)
            for column in columns
        ]
        items = [Node(text if is_deal else f"() {text}", self.place) for text in texts]
        values |= {"columns": Node(items, self.place), "variant": Node(variant, self.place)}
        return variant


def _is_hidden(cell: Cell) -> bool:
    return cell.is_down or cell.card is UNKNOWN


def _dealt_by(columns: Columns, variants: list[Variant]) -> Variant | None:
    """The first variant whose face-down cards lie as these do."""
    hidden = [list(map(_is_hidden, column)) for column in columns]
    for variant in variants:
        if hidden == [
            [depth < down for depth in range(variant.rules.rows)] for down in variant.face_down
        ]:
            return variant
    return None
