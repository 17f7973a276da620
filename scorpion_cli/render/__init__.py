"""A position, a game or an error as text, JSON, a picture or a page. Nothing here prints."""
