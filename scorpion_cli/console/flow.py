from scorpion_cli.console.destination import Destination as Destination  # SHIM
from scorpion_cli.console.game_flow import Flow as Flow  # SHIM
from scorpion_cli.console.no_path import notice_unread_pipe as notice_unread_pipe  # SHIM
from scorpion_cli.console.output_flow import OutputFlow as OutputFlow  # SHIM
