"""What a header's keys mean: from their values to a record with no moves yet.

A state is read here too. That is the object which `--json` prints for a position, and it has the
keys of a header among many others. A free key is one that the format does not define, such as
`player`. `??` is a card that is not known.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from notation.cards import UNKNOWN
from notation.deals import Seed, deal, read_seed, source_note
from notation.exceptions import ScorpionError, bad_deal, bad_file
from notation.language import _, quoted
from notation.layout import Cards, Layout
from notation.places import Place
from notation.reading.piles import advice_on_variant, read_layout, read_stock
from notation.record import FORMAT_VERSION, Nested, Origin, Record
from notation.result import Result
from notation.rules import StockRule, house_rules
from notation.syntax.characters import normalise
from notation.syntax.keys import LAYOUT_KEYS
from notation.syntax.names import as_name
from notation.syntax.scalars import NULLS, Node, flow_text
from notation.variants import Variant, rules_of

Value = TypeVar("Value")
_POSITION_KEYS_OF_A_STATE = ("variant", "stock-rule", "columns", "face-down", "stock")
# A free key with one of these names looks like a rule. Each maps to the start of that rule as
# it is written after a variant's name, as in `classic,runs=stay`.
_LIKE_A_RULE = {"facedown": "face-down=", "empty": "empty=", "runs": "runs=", "rules": ","}


def check_version(node: Node) -> None:
    """Refuse the value of the key `scorpion`, unless it is a version that can be read."""
    if node.value in ("1", "2"):
        return
    text = normalise(node.value).strip().lstrip("0") if isinstance(node.value, str) else ""
    if not (text.isascii() and text.isdigit()):
        message = _("the format version is not a whole number from 1")
        raise bad_file(message, _("write 'scorpion: 2'"), node.place)
    if len(text) > 9 or int(text) > FORMAT_VERSION:
        message = _(
            "this is format {version}, and this scorpion reads up to {latest}",
            version=quoted(text),
            latest=FORMAT_VERSION,
        )
        raise ScorpionError("newer-format", message, _("upgrade scorpion to read it"), node.place)


def how_to_start() -> str:
    return _("a game starts with a header, such as 'seed: 42'")


def read_header(
    values: dict[str, Node], free: dict[str, Node], origin: Origin, pasted: Layout | None = None
) -> Record:
    """Make the record of a header, and of the board that was `pasted` under it, if any.

    `values` holds the keys that the format defines, and `free` the others as they were typed.
    """
    variant = read_word(values, "variant", Variant.read) or Variant.CLASSIC
    stock_rule = read_word(values, "stock-rule", StockRule.read) or variant.rules.stock_rule
    result = read_word(values, "result", Result.read)
    seed = read_word(values, "seed", read_seed)
    rules = rules_of(variant, stock_rule)
    if pasted or "columns" in values or "rows" in values:
        place = origin.place_of_key("columns", "rows") or Place(1)
        layout = read_layout(values, variant, rules, place, pasted)
        if seed is None:
            _add_warning(origin, advice_on_variant(layout.columns, rules))
        else:
            layout = _agreeing_deal(layout, seed, variant, place)
    elif seed is None:
        raise _no_deal(values, origin)
    else:
        layout = deal(seed, variant)
        if "stock" in values:
            typed = layout._replace(stock=read_stock(values["stock"], rules))
            layout = _agreeing_deal(typed, seed, variant, values["stock"].place)
    origin.layout = layout
    return Record(
        layout,
        variant,
        stock_rule,
        seed,
        result=result,
        header=_read_free_keys(free, variant, origin),
        spelled_out=seed is not None and bool(pasted or values.keys() & LAYOUT_KEYS),
        origin=origin,
    )


def _read_free_keys(free: dict[str, Node], variant: Variant, origin: Origin) -> dict[str, str]:
    header = {}
    for key, node in free.items():
        text = node.value if isinstance(node.value, str) else Nested(flow_text(node))
        header[key] = text
        _add_warning(origin, _warning_if_like_a_rule(key, text, variant))
    return header


def _add_warning(origin: Origin, warning: str | None) -> None:
    if warning:
        origin.warnings += (warning,)


def read_state(values: dict[str, Node], origin: Origin) -> Record:
    """Read a state's position. Its other keys follow from that, or describe the game's past."""
    position = {key: values[key] for key in _POSITION_KEYS_OF_A_STATE if key in values}
    record = read_header(position, {}, origin)
    note_source(record, values)
    return record


def note_source(record: Record, values: dict[str, Node]) -> None:
    """Note the deal that the position of a state or of a pasted board came from.

    If no card has moved, that deal is the record's seed. Otherwise the free key `from` names it.
    """
    if "seed" not in values or not isinstance(values["seed"].value, str):
        return
    seed = read_word(values, "seed", read_seed)
    if seed is None:
        return
    if record.layout == deal(seed, record.variant):
        record.seed = seed
        record.spelled_out = True
    else:
        record.header["from"] = source_note(seed, _moves_made(values))


def _moves_made(values: dict[str, Node]) -> int:
    """How many moves a state says were made, or 0 if it gives no such number."""
    node = values.get("moves-made")
    if node and isinstance(node.value, str) and re.fullmatch("[0-9]{1,9}", node.value):
        return int(node.value)
    return 0


def _warning_if_like_a_rule(key: str, value: str, variant: Variant) -> str | None:
    """Warn of a free key such as `empty: any`, and show the variant that was likely meant."""
    rule = _LIKE_A_RULE.get(as_name(key).replace("-", ""))
    if rule is None:
        return None
    name = variant.partition(",")[0]
    # The warning shows this example, unless the key's value turns out to make a valid rule.
    examples = (each for each in house_rules(variant.rules) if each.startswith(rule))
    meant = f"{name},{next(examples, 'runs=stay')}"
    with suppress(ScorpionError):
        meant = Variant.read(f"{name},{rule}{value}")
    # The key `rules` may also hold the whole name of a variant.
    if rule == _LIKE_A_RULE["rules"]:
        with suppress(ScorpionError):
            meant = Variant.read(value)
    return _(
        "the key {key} is only a note, and changes no rule:"
        " rules are written as in 'variant: {variant}'",
        key=quoted(key),
        variant=meant,
    )


def read_word(values: dict[str, Node], key: str, read: Callable[[str], Value]) -> Value | None:
    """Read a key whose value is one name or number. A key that is absent or `null` gives None."""
    node = values.get(key)
    if node is None or node.value in NULLS:
        return None
    if not isinstance(node.value, str):
        raise bad_file(_("{key} takes one plain value", key=key), None, node.place)
    if not node.value:
        advice = _("in YAML a # starts a comment: leave it out, or put the value in quotes")
        message = _("{key} has no value", key=key)
        raise bad_file(message, advice if "#" in node.place.text else None, node.place)
    try:
        return read(node.value)
    except ScorpionError as error:
        raise error.at(node.place) from None


def _agreeing_deal(typed: Layout, seed: Seed, variant: Variant, place: Place) -> Layout:
    """Give the layout of a seed, if the cards that were typed beside it are the same."""
    dealt = deal(seed, variant)
    advice = _("remove the seed or the cards; a later position names its deal in a free key")
    for index, column in enumerate(typed.columns):
        is_turned_alike = typed.face_down[index] == dealt.face_down[index]
        if not (is_turned_alike and _agree(column, dealt.columns[index])):
            message = _(
                "the cards are not deal {seed}: column {column} differs",
                seed=seed,
                column=index + 1,
            )
            raise bad_deal(message, advice, place)
    if not _agree(typed.stock, dealt.stock):
        message = _("the cards are not deal {seed}: the stock differs", seed=seed)
        raise bad_deal(message, advice, place)
    return dealt


def _agree(typed: Cards, dealt: Cards) -> bool:
    """Whether each typed card is the dealt one, or `??`."""
    if len(typed) != len(dealt):
        return False
    return all(card in (real, UNKNOWN) for card, real in zip(typed, dealt, strict=True))


def _no_deal(values: dict[str, Node], origin: Origin) -> ScorpionError:
    may_belong_to_the_game_above = origin.game > 1 and "scorpion" not in values
    if may_belong_to_the_game_above and "result" in values:
        message = _("a result under the moves starts a new game, which has no deal")
        advice = _("the result belongs in the header, above the moves")
        return bad_file(message, advice, origin.place_of_key("result"))
    advice = _("add a line such as 'seed: 42'")
    if may_belong_to_the_game_above:
        advice = _("a key under the moves starts a new game: move it up, or start a note with #")
    message = _("this header has no seed, columns or rows")
    return bad_file(message, advice, origin.place_of_key(*origin.keys))
