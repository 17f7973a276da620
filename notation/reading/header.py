"""What a header's keys mean: from their values to a Record with no moves yet."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from notation.cards import UNKNOWN
from notation.deals import Seed, deal, read_seed, source_note
from notation.errors import FORMAT_VERSION, Place, ScorpionError, bad_deal, bad_file, quoted
from notation.language import _
from notation.layout import Cards, Layout
from notation.reading.piles import hidden_as_in_another, read_layout, read_stock
from notation.record import Nested, Origin, Record
from notation.syntax.keys import LAYOUT_KEYS
from notation.syntax.scalars import NULLS, Node, flow_text
from notation.syntax.spelling import as_name, normalise
from notation.variants import Result, StockRule, Variant, house_rules, rules_of

Value = TypeVar("Value")
_STATE_KEYS = ("variant", "stock-rule", "columns", "face-down", "stock")
# A free key that looks like a rule, and how that rule is written after a variant's name.
_LIKE_A_RULE = {"facedown": "face-down=", "empty": "empty=", "runs": "runs=", "rules": ","}


def check_version(node: Node) -> None:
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
    """`values` holds the format's own keys by name, `free` the others as they were typed."""
    variant = read_word(values, "variant", Variant.read) or Variant.CLASSIC
    stock_rule = read_word(values, "stock-rule", StockRule.read) or variant.rules.stock_rule
    result = read_word(values, "result", Result.read)
    seed = read_word(values, "seed", read_seed)
    rules = rules_of(variant, stock_rule)
    layout = None if seed is None else deal(seed, variant)
    if pasted or "columns" in values or "rows" in values:
        place = origin.place_of_key("columns", "rows") or Place(1)
        typed = read_layout(values, variant, rules, place, pasted)
        if layout is not None:
            _check_agreement(typed, layout, seed, place)
        elif warning := hidden_as_in_another(typed.columns, rules):
            origin.warnings += (warning,)
        layout = layout or typed
    elif layout is None:
        raise _no_deal(values, origin)
    elif "stock" in values:
        typed = layout._replace(stock=read_stock(values["stock"], rules))
        _check_agreement(typed, layout, seed, values["stock"].place)
    origin.layout = layout
    header: dict[str, str] = {}
    for key, node in free.items():
        header[key] = text = node.value if isinstance(node.value, str) else Nested(flow_text(node))
        if rule := _LIKE_A_RULE.get(as_name(key).replace("-", "")):
            origin.warnings += (_not_a_rule(key, rule, text, variant),)
    spelled_out = seed is not None and bool(pasted or values.keys() & LAYOUT_KEYS)
    return Record(layout, variant, stock_rule, seed, [], result, header, [], spelled_out, origin)


def read_state(values: dict[str, Node], origin: Origin) -> Record:
    """A state object's position. Its other keys only repeat that, or describe the game's past."""
    record = read_header({key: values[key] for key in _STATE_KEYS if key in values}, {}, origin)
    note_source(record, values)
    return record


def note_source(record: Record, values: dict[str, Node]) -> None:
    """A state's seed says where it came from. It names the deal only if no card has moved."""
    has_seed = "seed" in values and isinstance(values["seed"].value, str)
    if not has_seed or (seed := read_word(values, "seed", read_seed)) is None:
        return
    if record.layout == deal(seed, record.variant):
        record.seed, record.spelled_out = seed, True
    else:
        made = values.get("moves-made")
        count = made.value if made and isinstance(made.value, str) else ""
        moves_made = int(count) if re.fullmatch("[0-9]{1,9}", count) else 0
        record.header["from"] = source_note(seed, moves_made)


def _not_a_rule(key: str, rule: str, value: str, variant: Variant) -> str:
    name = variant.partition(",")[0]
    examples = (each for each in house_rules(variant.rules) if each.startswith(rule))
    meant = f"{name},{next(examples, 'runs=stay')}"
    for guess in (f"{name},{rule}{value}", value if rule == "," else ""):
        with suppress(ScorpionError):
            meant = Variant.read(guess)
    return _(
        "the key {key} is only a note, and changes no rule:"
        " rules are written as in 'variant: {variant}'",
        key=quoted(key),
        variant=meant,
    )


def read_word(values: dict[str, Node], key: str, read: Callable[[str], Value]) -> Value | None:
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


def _check_agreement(typed: Layout, dealt: Layout, seed: Seed | None, place: Place) -> None:
    def agree(cards: Cards, truth: Cards) -> bool:
        matches = (card in (real, UNKNOWN) for card, real in zip(cards, truth, strict=True))
        return len(cards) == len(truth) and all(matches)

    advice = _("remove the seed or the cards; a later position names its deal in a free key")
    for n, column in enumerate(typed.columns):
        if not agree(column, dealt.columns[n]) or typed.face_down[n] != dealt.face_down[n]:
            message = _(
                "the cards are not deal {seed}: column {column} differs", seed=seed, column=n + 1
            )
            raise bad_deal(message, advice, place)
    if not agree(typed.stock, dealt.stock):
        message = _("the cards are not deal {seed}: the stock differs", seed=seed)
        raise bad_deal(message, advice, place)


def _no_deal(values: dict[str, Node], origin: Origin) -> ScorpionError:
    if "result" in values and origin.game > 1 and "scorpion" not in values:
        message = _("a result under the moves starts a new game, which has no deal")
        advice = _("the result belongs in the header, above the moves")
        return bad_file(message, advice, origin.place_of_key("result"))
    advice = _("add a line such as 'seed: 42'")
    if origin.game > 1 and "scorpion" not in values:
        advice = _("a key under the moves starts a new game: move it up, or start a note with #")
    message = _("this header has no seed, columns or rows")
    return bad_file(message, advice, origin.place_of_key(*origin.keys))
