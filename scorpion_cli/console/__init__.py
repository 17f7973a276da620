"""Input and output without the full screen: games, piped play, notices, progress, language."""
