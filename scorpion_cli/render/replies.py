"""What a command of `play` is answered with, in words and in JSON."""

from notation import Move, StockRule, Variant
from notation.exceptions import bad_command
from notation.language import _, as_sentence, language_code, listed, ngettext, one_of, with_suits
from notation.moves import DEAL
from notation.rules import house_rules
from notation.variants import rules_of
from scorpion_cli.engine.position import MoveKind, Position, kind_of_legal
from scorpion_cli.play import events
from scorpion_cli.render import json_lines, text
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.templates import rendered


def reply(event: events.Event) -> str:
    """Give the words that answer an event, or none if the new board is answer enough."""
    match event:
        case events.Undone(count=count):
            return ngettext("took back {count} move", "took back {count} moves", count)
        case events.CardWanted(column=column):
            return _("Which card turned up in column {column}?", column=column)
        case events.Corrected(old=old, new=new):
            return _("The card that was entered as {old} is now {new}.", old=old, new=new)
        case events.Opened(correction=(old, new)):
            return _(
                "With {new} for {old}, the moves so far were not legal. That game is kept as it"
                " was, and another goes on from this table.",
                old=old,
                new=new,
            )
        case events.Restarted():
            return _("back to the start")
        case events.Hinted(advice=advice):
            return text.hint_line(advice)
        case events.Traced(traces=traces):
            from scorpion_cli.render.chain_text import columns_text

            return columns_text(traces)
        case events.Solved(solution=solution):
            return text.solution_lines(solution)
        case events.Reviewed(found=found):
            from scorpion_cli.render.review_text import findings

            return "\n".join(findings(found))
    return ""


def added_to_state(event: events.Event) -> Object:
    """Give the keys that an event adds to the JSON of the table."""
    match event:
        case events.Hinted(advice=advice):
            return {"hint": json_lines.hint_object(advice)}
        case events.Solved(game, number, solution):
            return {"solve": json_lines.solution_object(solution, game, number)}
        case events.Reviewed(game, number, found):
            return {"review": json_lines.review_object(found, game, number)}
    return {}


def rules(variant: Variant, stock_rule: StockRule) -> str:
    pieces = rendered(
        f"rules.{language_code()}.txt",
        variant=variant,
        rules=rules_of(variant, stock_rule),
        variants=Variant,
        house_rules=house_rules,
    )
    return with_suits("".join(pieces).rstrip())


def grouped_moves(position: Position) -> str:
    """List the legal moves, with a line for each kind."""
    lines = []
    builds = _legal_moves_of(position, MoveKind.BUILD)
    if builds:
        lines.append(_("Builds: {moves}", moves=listed(builds)))
    into_empty = _legal_moves_of(position, MoveKind.LIFT, MoveKind.PARK)
    if into_empty:
        columns = _columns_of(into_empty)
        cards = _cards_of(into_empty)
        lines.append(_("Into column {columns}: {cards}", columns=columns, cards=cards))
    shifts = _legal_moves_of(position, MoveKind.SHIFT)
    if shifts:
        columns = _columns_of(shifts)
        cards = _cards_of(shifts)
        lines.append(
            _("A whole column into column {columns}: {cards}", columns=columns, cards=cards)
        )
    if DEAL in position.legal_moves:
        lines.append(_("The stock can be dealt: type deal."))
    return "\n".join(lines) or as_sentence(_("no move is left"))


def _legal_moves_of(position: Position, *kinds: MoveKind) -> list[Move]:
    return [move for move in position.legal_moves if kind_of_legal(position, move) in kinds]


def _columns_of(moves: list[Move]) -> str:
    return one_of(dict.fromkeys(move.column for move in moves))


def _cards_of(moves: list[Move]) -> str:
    return listed(dict.fromkeys(move.card for move in moves))


def whole_column(position: Position, number: str, reveal: bool) -> str:
    """Answer `open`, which lists every card of the column whose number was typed."""
    view = position if reveal else position.masked()
    if number not in map(str, range(1, len(view.columns) + 1)):
        raise bad_command(_("open needs the number of a column"))
    cards = listed(view.columns[int(number) - 1])
    return _("column {column}: {cards}", column=number, cards=cards or "--")
