"""A position as a picture of cards on a table. The suits are drawn, so no font need have them.

A card that is not known has rank 0, so `if card.rank` asks whether a card is known.
"""

from collections.abc import Iterator
from html import escape

from notation.cards import RUNS, Card
from notation.deals import Seed
from notation.language import _, listed, shown
from notation.layout import Cards
from notation.moves import Move
from notation.writing.board import (
    Drawable,
    deal_name,
    finished_line,
    rules_name,
    score_line,
    stock_name,
    title,
)

# Each suit's path fills a square of 100 by 100.
_SUIT_PATHS = {
    "c": "M50 2a21 21 0 0 0-16 35 22 22 0 1 0 11 34c-1 13-5 21-13 27h36c-8-6-12-14-13-27"
    "a22 22 0 1 0 11-34A21 21 0 0 0 50 2z",
    "d": "M50 0Q68 28 90 50 68 72 50 100 32 72 10 50 32 28 50 0z",
    "h": "M50 96C34 72 4 56 4 30 4 15 15 6 27 6c11 0 20 7 23 18C53 13 62 6 73 6c12 0 23 9 23 24"
    " 0 26-30 42-46 66z",
    "s": "M50 0C36 22 6 38 6 60c0 13 10 20 20 20 9 0 16-4 20-10-1 14-6 22-14 28h36c-8-6-13-14-14-28"
    " 4 6 11 10 20 10 10 0 20-7 20-20C94 38 64 22 50 0z",
}
SUIT_COLOURS = {"c": "#14753c", "d": "#1558c0", "h": "#c81e2b", "s": "#1b1f24"}

# These sizes are in pixels.
_CARD_WIDTH = 76
_CARD_HEIGHT = 104
_GAP = 12
_MARGIN = 22
_TOP_OF_COLUMNS = 156
# The height of the strip that shows of a covered card: its rank and suit, or its back.
_FACE_SHOWN = 27
_BACK_SHOWN = 13
# The stock and the finished runs are drawn smaller by this factor.
_SMALL_SCALE = 0.55

_MOVED_COLOUR = "#fff3bf"
_TURNED_UP_COLOUR = "#cfe8ff"
_BACK_COLOUR = "#8a2f3c"
# A revealed card lies face down, but the picture shows which it is.
_REVEALED_COLOUR = "#c9ced6"
_TEXT_COLOUR = "#eef7f0"


def suit_symbols() -> str:
    """The shapes of the suits, which a picture or a page refers to as `#suit-h` and so on."""
    return "".join(
        f'<symbol id="suit-{suit}" viewBox="0 0 100 100">'
        f'<path d="{path}" fill="{SUIT_COLOURS[suit]}"/></symbol>'
        for suit, path in _SUIT_PATHS.items()
    )


def picture(
    position: Drawable,
    seed: Seed | None = None,
    moves_made: int | None = None,
    move: Move | None = None,
    turned_up: Cards = (),
    finished: tuple[str, ...] = (),
) -> str:
    """Draw a position as SVG.

    `move` led to it, turned up the cards `turned_up`, and finished the runs of the suits
    `finished`. Without `moves_made` no move is named, and the colours are not explained.
    """
    columns, face_down, _stock = position.layout
    width = 2 * _MARGIN + len(columns) * (_CARD_WIDTH + _GAP) - _GAP
    bottom = _TOP_OF_COLUMNS + max(map(_height_of, columns))
    height = bottom + 2 * _MARGIN
    colours = {move.card: _MOVED_COLOUR} if move else {}
    colours.update(dict.fromkeys(turned_up, _TURNED_UP_COLOUR))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">',
        f"<title>{escape(title(position, seed))}</title>",
        f"<desc>{_description(position)}</desc>",
        f"<defs>{suit_symbols()}</defs>",
        f'<rect width="{width}" height="{height}" rx="14" fill="#17603f"/>',
        *_heading(position, seed, _progress(position, moves_made, move)),
        *_small_cards(position, finished, width),
    ]
    for index, column in enumerate(columns):
        parts += _column(index, column, face_down[index], colours)
    if moves_made is not None:
        face_down_colour = _REVEALED_COLOUR if _is_revealed(position) else _BACK_COLOUR
        parts += _legend(bottom + _MARGIN, face_down_colour)
    return "\n".join([*parts, "</svg>\n"])


def _description(position: Drawable) -> str:
    """The table in words, for someone who cannot see the picture."""
    parts = []
    for number, column in enumerate(position.layout.columns, 1):
        if column:
            parts.append(_("column {column}: {cards}", column=number, cards=listed(column)))
        else:
            parts.append(_("column {column}: empty", column=number))
    return "; ".join([*parts, finished_line(position)])


def _progress(position: Drawable, moves_made: int | None, move: Move | None) -> str:
    status = shown(position.status)
    if moves_made is None:
        return status
    made = _("move {number}: {move}", number=moves_made, move=move)
    moment = made if moves_made else _("the start")
    return f"{moment} · {status}"


def _heading(position: Drawable, seed: Seed | None, progress: str) -> Iterator[str]:
    """The words at the top left. A long name is set smaller, so that it fits."""
    name = deal_name(seed)
    name_size = 20 if len(name) < 18 else 15
    yield _label(_MARGIN, 40, name, f'font-size="{name_size}" font-weight="700"')
    rules = rules_name(position)
    rules_size = 14 if len(rules) < 64 else 11
    yield _label(_MARGIN, 118, rules, f'font-size="{rules_size}"')
    yield _label(_MARGIN, 86, score_line(position), 'font-size="14"')
    yield _label(_MARGIN, 64, progress, 'font-size="14"')


def _column(
    index: int, cards: Cards, face_down: int, colours: dict[Card | None, str]
) -> Iterator[str]:
    x = _MARGIN + index * (_CARD_WIDTH + _GAP)
    y = _TOP_OF_COLUMNS
    centred = 'font-size="15" font-weight="700" text-anchor="middle"'
    yield _label(x + _CARD_WIDTH // 2, y - 9, str(index + 1), centred)
    if not cards:
        yield _outline(x, y)
    for depth, card in enumerate(cards):
        is_covered = depth < len(cards) - 1
        yield _card(x, y, card, depth < face_down, colours.get(card), is_covered)
        y += _strip_shown(card)


def _strip_shown(card: Card) -> int:
    return _FACE_SHOWN if card.rank else _BACK_SHOWN


def _height_of(column: Cards) -> int:
    return sum(map(_strip_shown, column[:-1])) + _CARD_HEIGHT


def _is_revealed(position: Drawable) -> bool:
    """Whether the face-down cards are drawn with their faces."""
    columns, face_down, stock = position.layout
    hidden = [column[0] for column, down in zip(columns, face_down, strict=True) if down]
    if not position.stock_rule.is_reserve:
        hidden += stock
    return any(card.rank for card in hidden)


def _small_cards(position: Drawable, just_finished: tuple[str, ...], width: int) -> Iterator[str]:
    """The stock and the places of the four finished runs, at the top right."""
    gap = 8
    step = _CARD_WIDTH + gap
    is_down = not position.stock_rule.is_reserve
    # The cards of a stock overlap, while those of a reserve lie side by side.
    stock_step = 58 if is_down else step
    runs_start = (position.variant.rules.stock_size - 1) * stock_step + step + 24
    left = width - _MARGIN - round((runs_start + len(RUNS) * step - gap) * _SMALL_SCALE)
    yield f'<g transform="translate({left} 36) scale({_SMALL_SCALE})">'
    if not position.layout.stock:
        yield _outline(0, 0)
    for index, card in enumerate(position.layout.stock):
        yield _card(index * stock_step, 0, card, is_down)
    for index, suit in enumerate(RUNS):
        x = runs_start + index * step
        if suit in position.completed:
            king = RUNS[suit][0]
            yield _card(x, 0, king, colour=_MOVED_COLOUR if suit in just_finished else None)
        else:
            yield _outline(x, 0)
    yield "</g>"
    yield _label(left, 29, stock_name(position), 'font-size="12"')
    yield _label(left + round(runs_start * _SMALL_SCALE), 29, _("finished"), 'font-size="12"')


def _legend(y: int, face_down_colour: str) -> Iterator[str]:
    meanings = {
        _MOVED_COLOUR: _("just moved"),
        _TURNED_UP_COLOUR: _("turned up"),
        face_down_colour: _("face down"),
    }
    for index, (fill, words) in enumerate(meanings.items()):
        x = _MARGIN + index * 150
        yield f'<rect x="{x}" y="{y - 8}" width="14" height="14" fill="{fill}" stroke="#fff"/>'
        yield _label(x + 20, y + 4, words, 'font-size="13"')


def _label(x: int, y: int, text: str, style: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{_TEXT_COLOUR}" {style}>{escape(text)}</text>'


def _rectangle(x: int, y: int, style: str, inset: int = 0) -> str:
    """The shape of a card, or with an `inset` a smaller one inside it."""
    width = _CARD_WIDTH - 2 * inset
    height = _CARD_HEIGHT - 2 * inset
    size = f'width="{width}" height="{height}" rx="{7 - inset}"'
    return f'<rect x="{x + inset}" y="{y + inset}" {size} {style}/>'


def _outline(x: int, y: int) -> str:
    """An empty place for a card."""
    style = f'fill="none" stroke="{_TEXT_COLOUR}" stroke-opacity=".4" stroke-width="2"'
    return _rectangle(x, y, style)


def _card(
    x: int,
    y: int,
    card: Card,
    is_down: bool = False,
    colour: str | None = None,
    is_covered: bool = False,
) -> str:
    """Draw a card's face, or its back if the card is unknown."""
    if not card.rank:
        edge = _rectangle(x, y, 'fill="#fff" stroke="#39424e"')
        return edge + _rectangle(x, y, f'fill="{_BACK_COLOUR}"', inset=3)
    fill = _REVEALED_COLOUR if is_down else colour or "#fff"
    dashes = ' stroke-dasharray="4 3"' if is_down else ""
    suit = f'<use href="#suit-{card.suit}"'
    face = _rectangle(x, y, f'fill="{fill}" stroke="#39424e"{dashes}')
    font = f'font-size="20" font-weight="700" fill="{SUIT_COLOURS[card.suit]}"'
    # The last character of a card's name is its suit, and the rest is its rank.
    rank = f'<text x="{x + 6}" y="{y + 21}" {font}>{shown(card)[:-1]}</text>'
    corner = f'{suit} x="{x + 37}" y="{y + 5}" width="18" height="18"/>'
    centre = "" if is_covered else f'{suit} x="{x + 16}" y="{y + 43}" width="44" height="44"/>'
    return face + rank + corner + centre
