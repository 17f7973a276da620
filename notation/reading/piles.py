"""Reading the `columns`, `rows` and `stock` of a header as a layout.

A pile is the cards of one column, one row or the stock. It is a text or a list, and its face-down
cards may stand in parentheses: `(5s 10s 5h) 9c` or `[(5s, 10s, 5h), 9c]`. `??` is an unknown card.
"""

from typing import NamedTuple

from notation.cards import CELL, UNKNOWN, Card, Cell, read_cell
from notation.exceptions import ScorpionError, bad_deal
from notation.language import _, ngettext
from notation.layout import (
    Cards,
    Layout,
    check_pack,
    check_stock,
    check_width,
    face_up_unknown,
    has_dealt_shape,
    wrong_face_down,
)
from notation.places import Place
from notation.rules import Rules
from notation.syntax.characters import normalise
from notation.syntax.scalars import NULLS, Node
from notation.variants import Variant, advice_on_width, dealt_as

UNKNOWN_STAND_IN = "¿¿"
"""YAML cannot read `[??, ??]`, so each `??` is replaced by this before it is parsed."""


class _Pile:
    """The cards of a pile, and which of them are marked as face down."""

    def __init__(self, node: Node) -> None:
        self.place = node.place
        self.cards: list[Card] = []
        self.is_down: list[bool] = []
        # Even an empty `()` is a mark. It says that no card is face down.
        self.has_marks = False
        self._in_parentheses = False
        parts = node.value if isinstance(node.value, list) else [node]
        for part in parts:
            self._add_part(part)
        if self._in_parentheses:
            raise bad_deal(_("a parenthesis is not closed"), None, self.place)

    def _add_part(self, part: Node) -> None:
        if not isinstance(part.value, str):
            raise bad_deal(_("cards are expected here"), None, part.place)
        if part.value in NULLS:
            return
        for word in CELL.findall(part.value.replace(UNKNOWN_STAND_IN[0], "?")):
            if word in "()":
                self._add_parenthesis(word == "(", part.place)
            # A word of nothing but invisible characters is skipped.
            elif normalise(word):
                cell = _read_card(word, part.place)
                self.cards.append(cell.card)
                self.is_down.append(self._in_parentheses or cell.is_down)
                self.has_marks |= cell.is_down

    def _add_parenthesis(self, opens: bool, place: Place) -> None:
        if self._in_parentheses == opens:
            raise bad_deal(_("the parentheses do not match"), None, place)
        self._in_parentheses = opens
        self.has_marks = True


def _read_card(word: str, place: Place) -> Cell:
    """Read a word of the value at `place`. An error points to the word, if it is on that line."""
    try:
        # `Card` raises for a word that is no cell, and knows best what is wrong with it.
        return read_cell(word) or Cell(Card(word))
    except ScorpionError as error:
        at = place.text.find(word, place.column - 1)
        if at >= 0:
            place = place._replace(column=at + 1, width=len(word))
        raise bad_deal(error.message, error.help or advice_on_cards(), place) from None


def advice_on_cards() -> str:
    return _("cards are written like Ah, 10d and Ks, or ?? if unknown")


def count_face_down(is_down: list[bool], place: Place) -> int:
    """Count the face-down cards of a column, all of which must lie at its base."""
    count = sum(is_down)
    if not all(is_down[:count]):
        advice = _("write a column from its base: (5s 10s 5h) 9c Kh")
        raise bad_deal(_("a face-down card lies on a face-up one"), advice, place)
    return count


def unstated_stock(columns: tuple[Cards, ...], rules: Rules) -> Cards:
    """The stock to assume if none is given: unknown cards in an opening deal, else empty."""
    return (UNKNOWN,) * rules.stock_size if has_dealt_shape(columns, rules) else ()


class _TypedColumns(NamedTuple):
    columns: tuple[Cards, ...]
    face_down: tuple[int, ...]
    places: list[Place]
    """Where an error in each column points to."""


def read_layout(
    values: dict[str, Node], variant: Variant, rules: Rules, place: Place, pasted: Layout | None
) -> Layout:
    """The checked layout of a header or of its pasted board, which starts at `place`."""
    columns, face_down, places = _typed_columns(values, variant, place, pasted)
    if "face-down" in values:
        face_down = _read_face_down(values["face-down"], columns)
    for index, column in enumerate(columns):
        if UNKNOWN in column[face_down[index] :]:
            error = face_up_unknown(index + 1)
            error.help = advice_on_variant(columns, rules) or error.help
            raise error.at(places[index])
    if "stock" in values:
        stock = read_stock(values["stock"], rules)
    elif pasted:
        stock = pasted.stock
    else:
        stock = unstated_stock(columns, rules)
    layout = Layout(columns, face_down, stock)
    check_pack(layout, place)
    return layout


def _typed_columns(
    values: dict[str, Node], variant: Variant, place: Place, pasted: Layout | None
) -> _TypedColumns:
    """The columns from the one source that a header may have: a board, `rows` or `columns`."""
    rules = variant.rules
    sources = [pasted is not None, "rows" in values, "columns" in values]
    if sources.count(True) > 1:
        raise bad_deal(_("the header has both columns and rows"), _("keep one of them"), place)
    if pasted:
        check_width(len(pasted.columns), rules, place)
        return _TypedColumns(pasted.columns, pasted.face_down, [place] * rules.columns)
    if "rows" in values:
        columns = _columns_of_rows(values["rows"], variant, place)
        return _TypedColumns(columns, rules.face_down, [place] * rules.columns)
    return _read_columns(values["columns"], rules, place)


def _read_columns(node: Node, rules: Rules, place: Place) -> _TypedColumns:
    items = _items(node, _("the columns are not a list"), place)
    check_width(len(items), rules, place)
    piles = [_Pile(item) for item in items]
    columns = tuple(tuple(pile.cards) for pile in piles)
    face_down = tuple(count_face_down(pile.is_down, pile.place) for pile in piles)
    # Columns of the dealt length with no marks are an opening deal.
    if has_dealt_shape(columns, rules) and not any(pile.has_marks for pile in piles):
        face_down = rules.face_down
    return _TypedColumns(columns, face_down, [pile.place for pile in piles])


def advice_on_variant(columns: tuple[Cards, ...], rules: Rules) -> str | None:
    """Advice for an opening deal whose `??` lie as another variant's face-down cards do."""
    counts = tuple(column.count(UNKNOWN) for column in columns)
    other = dealt_as(counts, rules.kings_only)
    if other is None or counts == rules.face_down or not has_dealt_shape(columns, rules):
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
    """The items of a list, or the lines of a block of text. Anything else raises `refusal`."""
    if isinstance(node.value, str) and "\n" in node.value:
        return [Node(line, node.place) for line in node.value.splitlines() if line.strip()]
    if not isinstance(node.value, list):
        raise bad_deal(refusal, _("put each on a line of its own, after '- '"), place)
    return node.value


def _columns_of_rows(node: Node, variant: Variant, place: Place) -> tuple[Cards, ...]:
    rules = variant.rules
    items = _items(node, _("the rows are not a list"), place)
    if len(items) != rules.rows:
        message = ngettext(
            "the layout has {count} row, not {expected}",
            "the layout has {count} rows, not {expected}",
            len(items),
            expected=rules.rows,
        )
        width = len(_Pile(items[0]).cards) if items else rules.columns
        raise bad_deal(message, advice_on_width(width) if width != rules.columns else None, place)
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
        if row.has_marks and row.is_down != [number <= down for down in rules.face_down]:
            message = _(
                "{variant} does not deal these cards of row {row} face down",
                variant=variant,
                row=number,
            )
            raise bad_deal(message, _("rows need no parentheses"), row.place)
    return tuple(zip(*(row.cards for row in rows), strict=True))


def _read_face_down(node: Node, columns: tuple[Cards, ...]) -> tuple[int, ...]:
    """Read the counts of face-down cards that a position in JSON has beside its columns."""
    if not isinstance(node.value, list) or len(node.value) != len(columns):
        raise wrong_face_down().at(node.place)
    counts = []
    for item, column in zip(node.value, columns, strict=True):
        possible = [str(count) for count in range(len(column) + 1)]
        if not isinstance(item.value, str) or item.value not in possible:
            raise wrong_face_down().at(node.place)
        counts.append(int(item.value))
    return tuple(counts)
