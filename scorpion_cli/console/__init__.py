"""Plain streams: the pipe, results, errors and notices, progress, signals and the language."""
