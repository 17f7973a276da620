"""All that is kept on the disk. No other package writes a file."""
