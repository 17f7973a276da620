"""An error as a compiler would show it."""

from notation.errors import Place, ScorpionError
from notation.language import _
from notation.syntax.escapes import visible, width

_CONTEXT = 50  # characters shown on each side of the fault, in a long line


def error_text(error: ScorpionError) -> str:
    place = error.place
    where = visible(error.file or "scorpion")
    if place:
        where += f":{place.line}:{place.column}"
    said = _("error: {message}", message=visible(error.message))
    lines = [f"{where}: {said} [{error.code}]"]
    if place and place.text.strip():
        lines += _excerpt(place)
    if error.game and error.game > 1:
        lines.append("  " + _("note: this is game {number} of the file", number=error.game))
    if error.help:
        lines.append("  " + _("help: {advice}", advice=visible(error.help)))
    return "\n".join(lines)


def _excerpt(place: Place) -> list[str]:
    start = place.column - 1
    end = start + min(place.width, _CONTEXT)
    before, after = place.text[:start], place.text[end:].rstrip()
    before = visible("..." + before[-_CONTEXT:] if len(before) > _CONTEXT else before)
    after = visible(after[:_CONTEXT] + "..." if len(after) > _CONTEXT else after)
    fault = visible(place.text[start:end])
    margin = " " * len(str(place.line))
    return [
        f"  {place.line} | {before}{fault}{after}",
        f"  {margin} | {' ' * width(before)}{'^' * max(1, width(fault))}",
    ]
