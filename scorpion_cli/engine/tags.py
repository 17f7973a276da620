from scorpion_cli.engine.notes import REVEALS as REVEALS  # noqa: F401  # SHIM
from scorpion_cli.engine.notes import Note as Note  # noqa: F401  # SHIM
from scorpion_cli.engine.notes import Tag as Tag  # noqa: F401  # SHIM
from scorpion_cli.engine.notes import replaceable as replaceable  # noqa: F401  # SHIM
from scorpion_cli.engine.notes import tags_in as tags_in  # noqa: F401  # SHIM
from scorpion_cli.engine.notes import without_notes as without_notes  # noqa: F401  # SHIM
