"""`python -m scorpion_cli` does what the command `scorpion` does."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        # `python -m` puts the current folder first, where a select.py would hide Python's own.
        sys.path.append(sys.path.pop(0))
    from scorpion_cli.commands.app import main

    main()
