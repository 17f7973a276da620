"""Where the program meets the world: streams, files, the terminal and saved games."""
