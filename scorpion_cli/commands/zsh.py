"""Tab completion in zsh. Every other shell gets Typer's own script.

zsh loads a completion script on the first Tab. Typer's script then only registers its function, so
that first Tab completes nothing. Ours ends with a line that calls the function too.
"""

from pathlib import Path

import shellingham  # type: ignore[import-untyped]
import typer

from scorpion_cli.console.output import Status, write
from scorpion_cli.storage.files import write_texts
from scorpion_cli.storage.stamps import stamp

_SCRIPT = """\
#compdef scorpion

_scorpion_completion() {
  eval $(env _TYPER_COMPLETE_ARGS="${words[1,$CURRENT]}" _SCORPION_COMPLETE=complete_zsh scorpion)
}

compdef _scorpion_completion scorpion
[[ $funcstack[1] != _scorpion ]] || _scorpion_completion
"""


def is_the_shell() -> bool:
    """Whether the program was started from zsh. Typer finds the shell in the same way."""
    try:
        name, _command = shellingham.detect_shell()
    except shellingham.ShellDetectionFailure:
        return False
    return bool(name == "zsh")


def show() -> Status:
    write(_SCRIPT, end="")
    return Status.DONE


def install(app: typer.Typer) -> Status:
    """Let Typer set up `.zshrc` and write its script, and then put ours in that script's place."""
    try:
        app(["--install-completion"], prog_name="scorpion", standalone_mode=False)
    except SystemExit as leaving:
        # Typer exits even when all has gone well.
        if leaving.code:
            raise
    path = str(Path.home() / ".zfunc" / "_scorpion")
    write_texts(path, [_SCRIPT], stamp(path))
    return Status.DONE
