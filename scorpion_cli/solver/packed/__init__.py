"""The search's hot loop, on tables packed into bytes. It imports nothing from outside itself.

`setup.py` compiles these modules with mypyc where there is a compiler. The result is used only
while it was made from the very source that lies beside it, and `SCORPION_PLAIN=1` turns it off.
"""

import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from zlib import crc32

FOLDER = Path(__file__).parent
STAMP = "compiled-from.txt"


def sources() -> list[Path]:
    return sorted(path for path in FOLDER.glob("*.py") if path.stem != "__init__")


def digest() -> str:
    return str(crc32(b"".join(path.read_bytes() for path in sources())))


def _may_use_compiled() -> bool:
    stamp = FOLDER / STAMP
    is_fresh = stamp.is_file() and stamp.read_text(encoding="ascii") == digest()
    return is_fresh and os.environ.get("SCORPION_PLAIN", "") in ("", "0")


if not _may_use_compiled():
    # Python would take a `.so` before the `.py` beside it.
    sys.path_importer_cache[str(FOLDER)] = FileFinder(str(FOLDER), (SourceFileLoader, [".py"]))
