"""A sitting at the table: an action in, events out. No prose, no files, no terminal."""
