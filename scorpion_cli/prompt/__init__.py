"""The commands of the prompt, which a terminal and a pipe share, and how a line is read."""
