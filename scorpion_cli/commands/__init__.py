"""The Typer commands: options in, one call, a rendering out."""
