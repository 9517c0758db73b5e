"""Compiles the search. All else about the package is in pyproject.toml.

SOLITAIRE_NO_COMPILE=1 installs without compiling. SOLITAIRE_MUST_COMPILE=1 fails where compiling fails.
"""

import os
import sysconfig
import tempfile
import threading
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.editable_wheel import editable_wheel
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


def remove_compiled_modules(folder: Path) -> None:
    for path in [*folder.rglob("*.so"), *folder.rglob("*.pyd")]:
        path.unlink()


class InstallInPlace(editable_wheel):
    """`pip install -e`, which runs the clone itself. There, an earlier build's modules would shadow ours."""

    def run(self) -> None:
        remove_compiled_modules(SOURCES)
        super().run()


class BuildSearch(build_ext):
    """Builds all of the modules or none, since a compiled one can't call an interpreted one."""

    def run(self) -> None:
        self.has_failed = False
        # Some threads always wait for Cython, so there are more of them than cores.
        self.parallel = self.parallel or (os.cpu_count() or 1) + 2
        is_in_place = self.inplace
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            if is_set("SOLITAIRE_MUST_COMPILE"):
                raise
            self.warn(f"the search was not compiled, and will run interpreted: {error}")
            remove_compiled_modules(Path(self.build_lib))
            self.inplace, self.extensions = is_in_place, []

    def build_extension(self, extension: Extension) -> None:
        from Cython.Build import cythonize

        if self.has_failed:
            return
        try:
            with CYTHON_LOCK:
                [translated] = cythonize([extension], build_dir=self.build_temp, include_path=[str(SOURCES)])
            extension.sources = translated.sources
            extension.extra_compile_args = [] if self.compiler.compiler_type == "msvc" else ["-g0"]
            super().build_extension(extension)
        except Exception:
            self.has_failed = True
            raise


modules = [] if is_set("SOLITAIRE_NO_COMPILE") else extensions()
# A wheel gets all that its build folder holds, so each build has a new one.
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    setup(
        ext_modules=modules,
        cmdclass={"build_ext": BuildSearch, "editable_wheel": InstallInPlace},
        # Otherwise a wheel also gets every file that an earlier build listed in the .egg-info folder.
        include_package_data=False,
        options={
            "build": {"build_base": folder, "build_temp": folder},
            "bdist_wheel": {"py_limited_api": "cp311"} if IS_ABI3 and modules else {},
        },
    )
