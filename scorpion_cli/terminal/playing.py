from scorpion_cli.terminal.game_screen import GameScreen as GameScreen  # noqa: F401  # SHIM
from scorpion_cli.terminal.game_screen import watchers as watchers  # noqa: F401  # SHIM
