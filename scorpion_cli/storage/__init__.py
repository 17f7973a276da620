"""The one door to the disk: no other package writes a file."""
