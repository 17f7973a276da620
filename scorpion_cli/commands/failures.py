"""The last resort: an error that no command has dealt with becomes a message and a status."""

import os
import sys
import traceback
from contextlib import suppress

from notation import ScorpionError
from notation.exceptions import bad_call
from notation.language import _, sentences
from notation.syntax.escapes import visible_lines
from scorpion_cli.console.output import ReaderGone, Status, abandon, aside, report
from scorpion_cli.storage.failures import system_error


def report_failure(error: Exception | SystemExit) -> Status:
    match error:
        case SystemExit(__context__=BrokenPipeError()):
            # Typer exits with 1 if the pipe closes while it prints, say, the help. We give 141.
            abandon(sys.stdout)
            return Status.READER_GONE
        case SystemExit():
            raise error
        case ScorpionError():
            # Standard output could not take an earlier error as JSON.
            return report(error)
        case OSError():
            # Typer's own output failed, as the help does on a full disk.
            abandon(sys.stdout)
            return report(bad_call(_("input or output failed: {cause}", cause=system_error(error))))
        case MemoryError():
            advice = _("for a search, lower --max-nodes")
            report(ScorpionError("too-large", _("memory ran out"), advice))
            return Status.UNDECIDED
    with suppress(ReaderGone):
        _report_own_fault(error)
    return Status.OWN_FAULT


def _report_own_fault(error: Exception) -> None:
    advice = _("this is a fault in scorpion itself")
    if os.environ.get("SCORPION_DEBUG") == "1":
        aside(visible_lines("".join(traceback.format_exception(error))).rstrip())
    else:
        advice = sentences(advice, _("SCORPION_DEBUG=1 shows its traceback"))
    report(ScorpionError("internal", f"{type(error).__name__}: {error}", advice))
