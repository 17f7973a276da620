"""The `columns`, `rows` and `stock` of a header, read as a Layout."""

import re

from notation.cards import UNKNOWN, Card
from notation.errors import Place, ScorpionError, counted
from notation.layout import COLUMNS, STOCK_SIZE, Cards, Layout, check_pack, is_square
from notation.reading.fields import Node
from notation.syntax.spelling import normalise
from notation.variants import Variant

_WORD = re.compile(r"[()]|[^\s(),;]+")
_NOTHING = ("null", "~")  # how other programs write an empty value


class _Pile:
    """The cards of one column, row or stock, and which of them stood in parentheses."""

    def __init__(self, node: Node) -> None:
        self.place = node.place
        self.cards: list[Card] = []
        self.enclosed: list[bool] = []
        self.has_parentheses = self.is_open = False
        for part in node.value if isinstance(node.value, list) else [node]:
            if not isinstance(part.value, str):
                raise _bad_deal("cards are expected here", part.place)
            if part.value not in _NOTHING:
                for word in _WORD.findall(part.value.replace("¿", "?")):
                    self.add(word, part.place)
        if self.is_open:
            raise _bad_deal("a parenthesis is not closed", self.place)

    def add(self, word: str, place: Place) -> None:
        if word in "()":
            if self.is_open == (word == "("):
                raise _bad_deal("the parentheses do not match", place)
            self.has_parentheses, self.is_open = True, word == "("
            return
        try:
            self.cards.append(Card(word))
        except ScorpionError as error:
            if not normalise(word):
                return
            at = place.text.find(word, place.column - 1)
            exact = place._replace(column=at + 1, width=len(word)) if at >= 0 else place
            advice = error.help or "cards are written like Ah, 10d and Ks, or ?? if unknown"
            raise _bad_deal(error.message, exact, advice) from None
        self.enclosed.append(self.is_open)

    def face_down(self) -> int:
        count = sum(self.enclosed)
        if not all(self.enclosed[:count]):
            advice = "write a column from its base: (5s 10s 5h) 9c Kh"
            raise _bad_deal("a face-down card lies on a face-up one", self.place, advice)
        return count


def read_layout(values: dict[str, Node], variant: Variant, place: Place) -> Layout:
    """`place` is the line of the `columns` or `rows` key."""
    if "columns" in values and "rows" in values:
        raise _bad_deal("the header has both columns and rows", place, "keep one of them")
    if "rows" in values:
        piles = _seven(values["rows"], "row", place)
        columns = _columns_of_rows(piles, variant)
        face_down = variant.face_down
    else:
        piles = _seven(values["columns"], "column", place)
        columns = tuple(tuple(pile.cards) for pile in piles)
        face_down = tuple(pile.face_down() for pile in piles)
        if is_square(columns) and not any(pile.has_parentheses for pile in piles):
            face_down = variant.face_down
    if "face-down" in values:
        face_down = _counts(values["face-down"], columns)
    for index, column in enumerate(columns):
        if UNKNOWN in column[face_down[index] :]:
            raise _bad_deal(
                f"column {index + 1} has a face-up ??",
                place if "rows" in values else piles[index].place,
                "only face-down cards may be unknown: check the parentheses and the variant",
            )
    stock = (UNKNOWN,) * STOCK_SIZE if is_square(columns) else ()
    layout = Layout(columns, face_down, read_stock(values["stock"]) if "stock" in values else stock)
    try:
        check_pack(layout)
    except ScorpionError as error:
        raise error.at(place) from None
    return layout


def read_stock(node: Node) -> Cards:
    cards = tuple(_Pile(node).cards)
    if len(cards) not in (0, STOCK_SIZE):
        message = f"the stock has {counted(len(cards), 'card')}"
        raise _bad_deal(message, node.place, "it has three, or none once it is dealt")
    return cards


def _seven(node: Node, noun: str, place: Place) -> list[_Pile]:
    items = node.value
    if isinstance(items, str) and "\n" in items:
        items = [Node(line, node.place) for line in items.splitlines() if line.strip()]
    if not isinstance(items, list):
        how = f"put each {noun} on a line of its own, after '- '"
        raise _bad_deal(f"the {noun}s are not a list", place, how)
    if len(items) != COLUMNS:
        advice = 'write an empty column as ""' if noun == "column" else None
        raise _bad_deal(f"the layout has {counted(len(items), noun)}, not seven", place, advice)
    return [_Pile(item) for item in items]


def _columns_of_rows(rows: list[_Pile], variant: Variant) -> tuple[Cards, ...]:
    for index, row in enumerate(rows):
        if len(row.cards) != COLUMNS:
            message = f"row {index + 1} has {counted(len(row.cards), 'card')}, not seven"
            raise _bad_deal(message, row.place)
        if row.has_parentheses and row.enclosed != [index < down for down in variant.face_down]:
            message = f"{variant} does not deal these cards of row {index + 1} face down"
            raise _bad_deal(message, row.place, "rows need no parentheses")
    return tuple(zip(*(row.cards for row in rows), strict=True))


def _counts(node: Node, columns: tuple[Cards, ...]) -> tuple[int, ...]:
    """The `face_down` of a state object."""
    texts = [item.value for item in node.value] if isinstance(node.value, list) else []
    if len(texts) != COLUMNS or any(
        text not in map(str, range(len(column) + 1))
        for text, column in zip(texts, columns, strict=True)
    ):
        raise _bad_deal("face_down is not seven counts that fit the columns", node.place)
    return tuple(int(str(text)) for text in texts)


def _bad_deal(message: str, place: Place, advice: str | None = None) -> ScorpionError:
    return ScorpionError("bad-deal", message, advice, place)
