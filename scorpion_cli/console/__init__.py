"""Plain streams: games that flow in and out, the pipe, notices, progress and the language."""
