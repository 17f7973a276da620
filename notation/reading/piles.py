"""The `columns`, `rows` and `stock` of a header, read as a Layout."""

from notation.cards import CELL, UNKNOWN, Card, Cell, read_cell
from notation.errors import Place, ScorpionError, bad_deal
from notation.language import _, ngettext
from notation.layout import (
    Cards,
    Layout,
    check_pack,
    check_stock,
    check_width,
    face_up_unknown,
    is_square,
    wrong_face_down,
)
from notation.syntax.scalars import NULLS, Node
from notation.syntax.spelling import normalise
from notation.variants import Rules, Variant, dealt_as, variant_of_width


class _Pile:
    """The cards of one column, row or stock, and which of them stood in parentheses."""

    def __init__(self, node: Node) -> None:
        self.place = node.place
        self.cards: list[Card] = []
        self.enclosed: list[bool] = []
        self.has_parentheses = self.is_open = False
        for part in node.value if isinstance(node.value, list) else [node]:
            if not isinstance(part.value, str):
                raise bad_deal(_("cards are expected here"), None, part.place)
            if part.value not in NULLS:
                for word in CELL.findall(part.value.replace("¿", "?")):
                    self.add(word, part.place)
        if self.is_open:
            raise bad_deal(_("a parenthesis is not closed"), None, self.place)

    def add(self, word: str, place: Place) -> None:
        if word in "()":
            if self.is_open == (word == "("):
                raise bad_deal(_("the parentheses do not match"), None, place)
            self.has_parentheses, self.is_open = True, word == "("
            return
        try:
            card, is_down = read_cell(word) or Cell(Card(word))
        except ScorpionError as error:
            if not normalise(word):
                return
            at = place.text.find(word, place.column - 1)
            exact = place._replace(column=at + 1, width=len(word)) if at >= 0 else place
            raise bad_deal(error.message, error.help or card_spellings(), exact) from None
        self.cards.append(card)
        self.enclosed.append(self.is_open or is_down)
        self.has_parentheses |= is_down


def card_spellings() -> str:
    return _("cards are written like Ah, 10d and Ks, or ?? if unknown")


def count_face_down(is_down: list[bool], place: Place) -> int:
    if not all(is_down[: sum(is_down)]):
        advice = _("write a column from its base: (5s 10s 5h) 9c Kh")
        raise bad_deal(_("a face-down card lies on a face-up one"), advice, place)
    return sum(is_down)


def unstated_stock(columns: tuple[Cards, ...], rules: Rules) -> Cards:
    return (UNKNOWN,) * rules.stock_size if is_square(columns, rules) else ()


def read_layout(
    values: dict[str, Node], variant: Variant, rules: Rules, place: Place, pasted: Layout | None
) -> Layout:
    """The checked layout of a header or its pasted board, which starts at `place`."""
    if bool(pasted) + ("rows" in values) + ("columns" in values) > 1:
        raise bad_deal(_("the header has both columns and rows"), _("keep one of them"), place)
    piles: list[_Pile] = []
    if pasted:
        columns, face_down = pasted.columns, pasted.face_down
    elif "rows" in values:
        columns, face_down = _columns_of_rows(values["rows"], variant, place), variant.face_down
    else:
        items = _items(values["columns"], _("the columns are not a list"), place)
        check_width(len(items), rules, place)
        piles = [_Pile(item) for item in items]
        columns = tuple(tuple(pile.cards) for pile in piles)
        face_down = tuple(count_face_down(pile.enclosed, pile.place) for pile in piles)
        if is_square(columns, rules) and not any(pile.has_parentheses for pile in piles):
            face_down = variant.face_down
    check_width(len(columns), rules, place)
    if "face-down" in values:
        face_down = _counts(values["face-down"], columns)
    for index, column in enumerate(columns):
        if UNKNOWN in column[face_down[index] :]:
            error = face_up_unknown(index + 1)
            error.help = hidden_as_in_another(columns, rules) or error.help
            raise error.at(piles[index].place if piles else place)
    stock = pasted.stock if pasted else unstated_stock(columns, rules)
    if "stock" in values:
        stock = read_stock(values["stock"], rules)
    layout = Layout(columns, face_down, stock)
    check_pack(layout, place)
    return layout


def hidden_as_in_another(columns: tuple[Cards, ...], rules: Rules) -> str | None:
    """Advice for an opening deal whose `??` lie as another variant's face-down cards do."""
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
    check_stock(cards, rules, node.place)
    return cards


def _items(node: Node, refusal: str, place: Place) -> list[Node]:
    if isinstance(node.value, str) and "\n" in node.value:
        return [Node(line, node.place) for line in node.value.splitlines() if line.strip()]
    if not isinstance(node.value, list):
        raise bad_deal(refusal, _("put each on a line of its own, after '- '"), place)
    return node.value


def _columns_of_rows(node: Node, variant: Variant, place: Place) -> tuple[Cards, ...]:
    items, rules = _items(node, _("the rows are not a list"), place), variant.rules
    if len(items) != rules.rows:
        message = ngettext(
            "the layout has {count} row, not {expected}",
            "the layout has {count} rows, not {expected}",
            len(items),
            expected=rules.rows,
        )
        width = len(_Pile(items[0]).cards) if items else rules.columns
        raise bad_deal(message, variant_of_width(width) if width != rules.columns else None, place)
    rows = [_Pile(item) for item in items]
    for number, row in enumerate(rows, 1):
        if len(row.cards) != rules.columns:
            message = ngettext(
                "row {row} has {count} card, not {expected}",
                "row {row} has {count} cards, not {expected}",
                len(row.cards),
                row=number,
                expected=rules.columns,
            )
            raise bad_deal(message, None, row.place)
        if row.has_parentheses and row.enclosed != [number <= down for down in variant.face_down]:
            message = _(
                "{variant} does not deal these cards of row {row} face down",
                variant=variant,
                row=number,
            )
            raise bad_deal(message, _("rows need no parentheses"), row.place)
    return tuple(zip(*(row.cards for row in rows), strict=True))


def _counts(node: Node, columns: tuple[Cards, ...]) -> tuple[int, ...]:
    """The `face_down` of a state object."""
    texts = [item.value for item in node.value] if isinstance(node.value, list) else []
    pairs = zip(texts, columns, strict=True)
    fits = (text in map(str, range(len(column) + 1)) for text, column in pairs)
    if len(texts) != len(columns) or not all(fits):
        raise wrong_face_down().at(node.place)
    return tuple(int(str(text)) for text in texts)
