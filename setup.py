"""Compiles the Russian catalogue, and the search where there is a compiler."""

import runpy
import sys
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from setuptools import setup
from setuptools.command.build_ext import build_ext

PACKAGE = "scorpion_cli.solver.packed"
packed = runpy.run_path(str(Path(*PACKAGE.split("."), "__init__.py")))


class BuildAndStamp(build_ext):
    """Notes which source was compiled, once every module has been."""

    def run(self):
        outputs = [Path(self.get_ext_fullpath(each.name)) for each in self.extensions]
        stamp = outputs[-1].with_name(packed["STAMP"])
        for path in (*outputs, stamp):  # a failed build must leave no older one in force
            path.unlink(missing_ok=True)
        super().run()
        if all(path.exists() for path in outputs):
            stamp.write_text(packed["digest"](), encoding="ascii")


def extensions():
    try:
        from mypyc.build import mypycify

        # Nothing outside the folder is imported, so nothing outside it need be checked.
        flags = ["--follow-imports=skip", "--config-file="]
        modules = mypycify(
            [*flags, *map(str, packed["sources"]())],
            opt_level="3",
            debug_level="0",
            group_name=f"{PACKAGE}.native",
        )
    except (Exception, SystemExit) as error:
        print(f"the search is not compiled: {error!r}")
        return []
    for module in modules:
        module.optional = True
        if sys.platform == "linux":  # or else the search's small functions are not inlined
            module.extra_compile_args += ["-fno-semantic-interposition", "-fno-plt"]
    return modules


for source in Path("notation", "locale").rglob("*.po"):
    with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
        write_mo(compiled, read_po(text))

setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAndStamp})
