"""The full screen: its window, the board, the prompt and the mouse."""
