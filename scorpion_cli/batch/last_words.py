"""A bot's last words: the one line of its standard error that best says what went wrong.

That is the last line, unless the bot has crashed: most languages print more lines after the error.
For example, in this report by Node.js the first line is wanted:

    TypeError: state.legal is not a function
        at choose (/home/ann/bot.js:4:16)

    Node.js v20.20.2
"""

import re

_MAX_CHARS = 200
# In each pattern, the one group is the line that names the error.
_ERROR_PATTERNS = (
    # Python gives the error right after the indented frames.
    r"^Traceback \(most recent call last\):\n(?: .*\n)+(\S.*)",
    # Node.js, among others, starts a line with the error's class, and perhaps with its code.
    r"^([\w.]*(?:Error|Exception)(?: \[\w+\])?(?::.*)?)$",
    # Java names the thread first.
    r'^(Exception in thread ".+)',
    # Go calls a crash a panic or a fatal error.
    r"^((?:panic|fatal error): .+)",
    # Rust, since version 1.73, gives the place on one line and the message on the next.
    r"^(thread '.*? panicked at (?:.*:\n)?.+)",
    # Ruby gives the file, the line and the method before the message.
    r"^(\S.*?:\d+:in [`'].+)",
)
# Node.js ends a report with such lines, even if what was thrown is of no known class.
_SAYS_NOTHING = re.compile(r"\s+at |\(Use `node |Node\.js v\d")


def last_line(stderr: str) -> str:
    """Give the end of the last line that is not blank, or "" if there is none."""
    lines = stderr.strip().splitlines()
    return lines[-1].strip()[-_MAX_CHARS:] if lines else ""


def error_line(stderr: str) -> str:
    """Give the latest line that names an error, or else the last line that says anything."""
    lines = stderr.splitlines()
    text = "\n".join(lines)
    errors: list[re.Match[str]] = []
    for pattern in _ERROR_PATTERNS:
        errors += re.finditer(pattern, text, re.MULTILINE)
    if not errors:
        return last_line("\n".join(line for line in lines if not _SAYS_NOTHING.match(line)))
    latest = max(errors, key=lambda error: error.start(1))
    return latest[1].replace("\n", " ").strip()[:_MAX_CHARS]
