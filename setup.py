"""Compiles the search. All else about the package is in pyproject.toml.

SOLITAIRE_NO_COMPILE=1 installs without compiling. SOLITAIRE_MUST_COMPILE=1 fails where compiling fails.
"""

import os
import sysconfig
import threading
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

SOURCES = Path("engine")
# One build then serves Python 3.11 and all later ones. Free-threaded builds have no stable interface.
IS_ABI3 = not sysconfig.get_config_var("Py_GIL_DISABLED")
# Cython can't run in two threads. One translates while the others wait for the C compiler.
CYTHON_LOCK = threading.Lock()


def is_set(variable: str) -> bool:
    return os.environ.get(variable, "") not in ("", "0")


def extensions() -> list[Extension]:
    """The modules that begin with Cython's directives, largest first, so that the cores end together."""
    paths = [path for path in SOURCES.rglob("*.py") if path.read_bytes().startswith(b"# cython:")]
    return [
        Extension(
            ".".join(path.relative_to(SOURCES).with_suffix("").parts),
            [path.as_posix()],
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if IS_ABI3 else [],
            py_limited_api=IS_ABI3,
        )
        for path in sorted(paths, key=lambda path: -path.stat().st_size)
    ]


class BuildSearch(build_ext):
    """Builds all of the modules or none, since a compiled one can't call an interpreted one."""

    def run(self) -> None:
        # A module also depends on other modules' .pxd files, so an earlier build is never trusted.
        self.force, self.has_failed = True, False
        # Some threads always wait for Cython, so there are more of them than cores.
        self.parallel = self.parallel or (os.cpu_count() or 1) + 2
        is_in_place = self.inplace
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            if is_set("SOLITAIRE_MUST_COMPILE"):
                raise
            self.warn(f"the search was not compiled, and will run interpreted: {error}")
            for built in Path(self.build_lib).rglob("*"):
                if built.suffix in (".so", ".pyd"):
                    built.unlink()
            self.inplace, self.extensions = is_in_place, []

    def build_extension(self, extension: Extension) -> None:
        from Cython.Build import cythonize

        if self.has_failed:
            return
        try:
            with CYTHON_LOCK:
                [translated] = cythonize(
                    [extension], build_dir=self.build_temp, include_path=[str(SOURCES)], force=True
                )
            extension.sources = translated.sources
            extension.extra_compile_args = [] if self.compiler.compiler_type == "msvc" else ["-g0"]
            super().build_extension(extension)
        except Exception:
            self.has_failed = True
            raise


if is_set("SOLITAIRE_NO_COMPILE"):
    setup()
else:
    setup(
        ext_modules=extensions(),
        cmdclass={"build_ext": BuildSearch},
        options={"bdist_wheel": {"py_limited_api": "cp311"}} if IS_ABI3 else {},
    )
