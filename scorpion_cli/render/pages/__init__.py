"""HTML: the page of a game, and the index of a site."""
