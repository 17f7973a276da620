from scorpion_cli.console.destination import Destination as Destination  # noqa: F401  # SHIM
from scorpion_cli.console.game_flow import Flow as Flow  # noqa: F401  # SHIM
from scorpion_cli.console.no_path import notice_unread_pipe as notice_unread_pipe  # noqa: F401  # SHIM
from scorpion_cli.console.output_flow import OutputFlow as OutputFlow  # noqa: F401  # SHIM
