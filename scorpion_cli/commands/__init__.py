"""The commands. Each takes its options, calls the layers below, and prints what they give."""
