"""Where the program meets its user: the pipe, the terminal, errors and progress."""
