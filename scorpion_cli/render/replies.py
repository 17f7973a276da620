"""What a command of `play` is answered with, in words and in JSON."""

from notation import Move, StockRule, Variant
from notation.errors import bad_command
from notation.language import _, as_sentence, language_code, listed, ngettext, one_of, with_suits
from notation.moves import DEAL
from notation.variants import house_rules, rules_of
from scorpion_cli.engine.position import MoveKind, Position, kind_of_legal
from scorpion_cli.play import events
from scorpion_cli.render import json_lines, text
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.templates import rendered


def reply(event: events.Event) -> str:
    """The words that answer an event: none if the new board is answer enough."""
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
    match event:
        case events.Hinted(advice=advice):
            return {"hint": json_lines.hint_object(advice)}
        case events.Solved(game, number, solution):
            return {"solve": json_lines.solution_object(solution, game, number)}
        case events.Reviewed(game, number, found):
            return {"review": json_lines.review_object(found, game, number)}
    return {}


def rules(variant: Variant, stock_rule: StockRule) -> str:
    facts = {"variant": variant, "rules": rules_of(variant, stock_rule), "variants": Variant}
    text = rendered(f"rules.{language_code()}.txt", house_rules=house_rules, **facts)
    return with_suits("".join(text).rstrip())


def grouped_moves(position: Position) -> str:
    legal = position.legal_moves
    builds, lifted, shifts = (
        [move for move in legal if kind_of_legal(position, move) in kinds]
        for kinds in ([MoveKind.BUILD], [MoveKind.LIFT, MoveKind.PARK], [MoveKind.SHIFT])
    )
    lines = [_("Builds: {moves}", moves=listed(builds))] if builds else []
    if lifted:
        columns, cards = _columns_and_cards(lifted)
        lines.append(_("Into column {columns}: {cards}", columns=columns, cards=cards))
    if shifts:
        columns, cards = _columns_and_cards(shifts)
        lines.append(
            _("A whole column into column {columns}: {cards}", columns=columns, cards=cards)
        )
    if DEAL in legal:
        lines.append(_("The stock can be dealt: type deal."))
    return "\n".join(lines) or as_sentence(_("no move is left"))


def _columns_and_cards(moves: list[Move]) -> tuple[str, str]:
    columns, cards = dict.fromkeys(m.column for m in moves), dict.fromkeys(m.card for m in moves)
    return one_of(columns), listed(cards)


def whole_column(position: Position, number: str, reveal: bool) -> str:
    columns = (position if reveal else position.masked()).columns
    if number not in map(str, range(1, len(columns) + 1)):
        raise bad_command(_("open needs the number of a column"))
    cards = listed(columns[int(number) - 1])
    return _("column {column}: {cards}", column=number, cards=cards or "--")
