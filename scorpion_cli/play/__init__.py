"""A game in progress: an action in, events out. No prose, no files, no terminal."""
