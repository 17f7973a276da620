"""A position as a picture of cards on a table. The suits are drawn, so no font need have them."""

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
_WIDTH, _HEIGHT, _GAP, _MARGIN = 76, 104, 12, 22
_FAN_UP, _FAN_DOWN = 27, 13  # how much of a covered card shows
_TOP = 156  # where the columns start
_SMALL_SCALE = 0.55  # of the stock and the finished runs
_MOVED, _TURNED, _BACK, _REVEALED = "#fff3bf", "#cfe8ff", "#8a2f3c", "#c9ced6"
_INK = "#eef7f0"


def suit_symbols() -> str:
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
    """The last three are the last move and what it did. Without `moves_made` no move is named."""
    columns, face_down, stock = position.layout
    width = 2 * _MARGIN + len(columns) * (_WIDTH + _GAP) - _GAP
    name, rules = deal_name(seed), rules_name(position)
    progress = shown(position.status)
    if moves_made is not None:
        made = _("move {number}: {move}", number=moves_made, move=move)
        progress = (made if moves_made else _("the start")) + f" · {progress}"
    parts = [
        _label(_MARGIN, 40, name, f'font-size="{20 if len(name) < 18 else 15}" font-weight="700"'),
        _label(_MARGIN, 118, rules, f'font-size="{14 if len(rules) < 64 else 11}"'),
        _label(_MARGIN, 86, score_line(position), 'font-size="14"'),
        _label(_MARGIN, 64, progress, 'font-size="14"'),
        *_small_cards(position, finished, width),
    ]
    marks = {move.card: _MOVED} if move else {}
    marks.update(dict.fromkeys(turned_up, _TURNED))
    bottom = _TOP + _HEIGHT
    described = []
    for number, column in enumerate(columns, 1):
        x, y = _MARGIN + (number - 1) * (_WIDTH + _GAP), _TOP
        centred = 'font-size="15" font-weight="700" text-anchor="middle"'
        parts.append(_label(x + _WIDTH // 2, _TOP - 9, str(number), centred))
        if column:
            described.append(_("column {column}: {cards}", column=number, cards=listed(column)))
        else:
            described.append(_("column {column}: empty", column=number))
            parts.append(_outline(x, y))
        for depth, card in enumerate(column):
            is_down = depth < face_down[number - 1]
            is_end = depth == len(column) - 1
            parts.append(_card(x, y, card, is_down, marks.get(card), is_end))
            bottom = max(bottom, y + _HEIGHT)
            y += _FAN_UP if card.rank else _FAN_DOWN
    is_revealed = any(c[0].rank for c, down in zip(columns, face_down, strict=True) if down)
    is_revealed |= not position.stock_rule.is_reserve and any(card.rank for card in stock)
    if moves_made is not None:
        parts += _legend(bottom + _MARGIN, _REVEALED if is_revealed else _BACK)
    height = bottom + 2 * _MARGIN
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">',
        f"<title>{escape(title(position, seed))}</title>",
        f"<desc>{'; '.join(described)}; {finished_line(position)}</desc>",
        f"<defs>{suit_symbols()}</defs>",
        f'<rect width="{width}" height="{height}" rx="14" fill="#17603f"/>',
    ]
    return "\n".join([*head, *parts, "</svg>\n"])


def _small_cards(position: Drawable, just_finished: tuple[str, ...], width: int) -> Iterator[str]:
    """The stock and the places of the four finished runs, at the top right."""
    pitch = _WIDTH + 8
    is_down = not position.stock_rule.is_reserve
    fan = 58 if is_down else pitch
    start = (position.variant.rules.stock_size - 1) * fan + pitch + 24
    left = width - _MARGIN - round((start + len(RUNS) * pitch - 8) * _SMALL_SCALE)
    yield f'<g transform="translate({left} 36) scale({_SMALL_SCALE})">'
    stock = [_card(i * fan, 0, card, is_down) for i, card in enumerate(position.layout.stock)]
    yield from stock or [_outline(0, 0)]
    for i, suit in enumerate(RUNS):
        x = start + i * pitch
        king = _card(x, 0, RUNS[suit][0], mark=_MOVED if suit in just_finished else None)
        yield king if suit in position.completed else _outline(x, 0)
    yield "</g>"
    yield _label(left, 29, stock_name(position), 'font-size="12"')
    yield _label(left + round(start * _SMALL_SCALE), 29, _("finished"), 'font-size="12"')


def _legend(y: int, face_down: str) -> Iterator[str]:
    meanings = {_MOVED: _("just moved"), _TURNED: _("turned up"), face_down: _("face down")}
    for index, (fill, words) in enumerate(meanings.items()):
        x = _MARGIN + index * 150
        yield f'<rect x="{x}" y="{y - 8}" width="14" height="14" fill="{fill}" stroke="#fff"/>'
        yield _label(x + 20, y + 4, words, 'font-size="13"')


def _label(x: int, y: int, text: str, style: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{_INK}" {style}>{escape(text)}</text>'


def _rectangle(x: int, y: int, style: str, inset: int = 0) -> str:
    size = f'width="{_WIDTH - 2 * inset}" height="{_HEIGHT - 2 * inset}" rx="{7 - inset}"'
    return f'<rect x="{x + inset}" y="{y + inset}" {size} {style}/>'


def _outline(x: int, y: int) -> str:
    return _rectangle(x, y, f'fill="none" stroke="{_INK}" stroke-opacity=".4" stroke-width="2"')


def _card(
    x: int, y: int, card: Card, is_down: bool = False, mark: str | None = None, is_end: bool = True
) -> str:
    if not card.rank:
        edge = _rectangle(x, y, 'fill="#fff" stroke="#39424e"')
        return edge + _rectangle(x, y, f'fill="{_BACK}"', inset=3)
    fill = _REVEALED if is_down else mark or "#fff"
    dashes = ' stroke-dasharray="4 3"' if is_down else ""
    suit = f'<use href="#suit-{card.suit}"'
    face = _rectangle(x, y, f'fill="{fill}" stroke="#39424e"{dashes}')
    font = f'font-size="20" font-weight="700" fill="{SUIT_COLOURS[card.suit]}"'
    rank = f'<text x="{x + 6}" y="{y + 21}" {font}>{shown(card)[:-1]}</text>'
    corner = f'{suit} x="{x + 37}" y="{y + 5}" width="18" height="18"/>'
    centre = f'{suit} x="{x + 16}" y="{y + 43}" width="44" height="44"/>' if is_end else ""
    return face + rank + corner + centre
