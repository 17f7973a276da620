"""The `columns`, `rows` and `stock` of a header, read as a Layout."""

from notation.cards import UNKNOWN, Card
from notation.errors import Place, ScorpionError
from notation.language import _, ngettext
from notation.layout import (
    Cards,
    Layout,
    check_pack,
    check_stock,
    face_up_unknown,
    is_square,
    variant_of_width,
    wrong_column_count,
    wrong_face_down,
)
from notation.reading.nodes import NOTHING, Node
from notation.rules import Rules
from notation.syntax.cells import CELL, Cell, read_cell
from notation.syntax.spelling import normalise
from notation.variants import Variant, dealt_as


class _Pile:
    """The cards of one column, row or stock, and which of them stood in parentheses."""

    def __init__(self, node: Node) -> None:
        self.place = node.place
        self.cards: list[Card] = []
        self.enclosed: list[bool] = []
        self.has_parentheses = self.is_open = False
        for part in node.value if isinstance(node.value, list) else [node]:
            if not isinstance(part.value, str):
                raise _bad_deal(_("cards are expected here"), part.place)
            if part.value not in NOTHING:
                for word in CELL.findall(part.value.replace("¿", "?")):
                    self.add(word, part.place)
        if self.is_open:
            raise _bad_deal(_("a parenthesis is not closed"), self.place)

    def add(self, word: str, place: Place) -> None:
        if word in "()":
            if self.is_open == (word == "("):
                raise _bad_deal(_("the parentheses do not match"), place)
            self.has_parentheses, self.is_open = True, word == "("
            return
        try:
            card, is_down = read_cell(word) or Cell(Card(word))
        except ScorpionError as error:
            if not normalise(word):
                return
            at = place.text.find(word, place.column - 1)
            exact = place._replace(column=at + 1, width=len(word)) if at >= 0 else place
            advice = error.help or _("cards are written like Ah, 10d and Ks, or ?? if unknown")
            raise _bad_deal(error.message, exact, advice) from None
        self.cards.append(card)
        self.enclosed.append(self.is_open or is_down)
        self.has_parentheses |= is_down

    def face_down(self) -> int:
        count = sum(self.enclosed)
        if not all(self.enclosed[:count]):
            advice = _("write a column from its base: (5s 10s 5h) 9c Kh")
            raise _bad_deal(_("a face-down card lies on a face-up one"), self.place, advice)
        return count


def read_layout(values: dict[str, Node], variant: Variant, rules: Rules, place: Place) -> Layout:
    """`place` is the line of the `columns` or `rows` key."""
    if "columns" in values and "rows" in values:
        raise _bad_deal(_("the header has both columns and rows"), place, _("keep one of them"))
    if "rows" in values:
        piles = _piles(values["rows"], rules, place, are_rows=True)
        columns = _columns_of_rows(piles, variant)
        face_down = variant.face_down
    else:
        piles = _piles(values["columns"], rules, place, are_rows=False)
        columns = tuple(tuple(pile.cards) for pile in piles)
        face_down = tuple(pile.face_down() for pile in piles)
        if is_square(columns, rules) and not any(pile.has_parentheses for pile in piles):
            face_down = variant.face_down
    if "face-down" in values:
        face_down = _counts(values["face-down"], columns)
    for index, column in enumerate(columns):
        if UNKNOWN in column[face_down[index] :]:
            error = face_up_unknown(index + 1)
            error.help = hidden_as_in_another(columns, rules) or error.help
            raise error.at(place if "rows" in values else piles[index].place)
    stock = (UNKNOWN,) * rules.stock_size if is_square(columns, rules) else ()
    layout = Layout(
        columns, face_down, read_stock(values["stock"], rules) if "stock" in values else stock
    )
    try:
        check_pack(layout)
    except ScorpionError as error:
        raise error.at(place) from None
    return layout


def hidden_as_in_another(columns: tuple[Cards, ...], rules: Rules) -> str | None:
    """Words for an opening deal whose `??` lie as another variant's face-down cards do."""
    counts = tuple(column.count(UNKNOWN) for column in columns)
    other = dealt_as(counts, rules.kings_only)
    if other is None or counts == rules.face_down or not is_square(columns, rules):
        return None
    return _(
        "the ?? lie as {variant} deals them: if that is the game, add 'variant: {variant}'",
        variant=other,
    )


def read_stock(node: Node, rules: Rules) -> Cards:
    cards = tuple(_Pile(node).cards)
    try:
        check_stock(cards, rules)
    except ScorpionError as error:
        raise error.at(node.place) from None
    return cards


def _piles(node: Node, rules: Rules, place: Place, are_rows: bool) -> list[_Pile]:
    items = node.value
    if isinstance(items, str) and "\n" in items:
        items = [Node(line, node.place) for line in items.splitlines() if line.strip()]
    if not isinstance(items, list):
        message = _("the rows are not a list") if are_rows else _("the columns are not a list")
        raise _bad_deal(message, place, _("put each on a line of its own, after '- '"))
    if len(items) != rules.rows and are_rows:
        message = ngettext(
            "the layout has {count} row, not {expected}",
            "the layout has {count} rows, not {expected}",
            len(items),
            expected=rules.rows,
        )
        width = len(_Pile(items[0]).cards) if items else rules.columns
        raise _bad_deal(message, place, variant_of_width(width) if width != rules.columns else None)
    if len(items) != rules.columns and not are_rows:
        raise wrong_column_count(len(items), rules).at(place)
    return [_Pile(item) for item in items]


def _columns_of_rows(rows: list[_Pile], variant: Variant) -> tuple[Cards, ...]:
    for index, row in enumerate(rows):
        if len(row.cards) != variant.rules.columns:
            message = ngettext(
                "row {row} has {count} card, not {expected}",
                "row {row} has {count} cards, not {expected}",
                len(row.cards),
                row=index + 1,
                expected=variant.rules.columns,
            )
            raise _bad_deal(message, row.place)
        if row.has_parentheses and row.enclosed != [index < down for down in variant.face_down]:
            message = _(
                "{variant} does not deal these cards of row {row} face down",
                variant=variant,
                row=index + 1,
            )
            raise _bad_deal(message, row.place, _("rows need no parentheses"))
    return tuple(zip(*(row.cards for row in rows), strict=True))


def _counts(node: Node, columns: tuple[Cards, ...]) -> tuple[int, ...]:
    """The `face_down` of a state object."""
    texts = [item.value for item in node.value] if isinstance(node.value, list) else []
    if len(texts) != len(columns) or any(
        text not in map(str, range(len(column) + 1))
        for text, column in zip(texts, columns, strict=True)
    ):
        raise wrong_face_down().at(node.place)
    return tuple(int(str(text)) for text in texts)


def _bad_deal(message: str, place: Place, advice: str | None = None) -> ScorpionError:
    return ScorpionError("bad-deal", message, advice, place)
