"""Making Windows' standard streams behave as they do elsewhere."""

import ctypes
import io
import os
import sys


def prepare_console() -> None:
    """Call this before anything is printed."""
    # The test tells a type checker to pass over this on other systems.
    if sys.platform == "win32":
        import msvcrt

        import colorama

        for stream in (sys.stdin, sys.stdout, sys.stderr):
            # Windows calls every device a terminal, NUL too. Only a console has a mode.
            if stream.isatty():
                handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
                if not ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
                    stream.isatty = lambda: False
        for stream in (sys.stdout, sys.stderr):
            # The system's code page has no suit symbols, and few of the world's names.
            if isinstance(stream, io.TextIOWrapper) and not os.environ.get("PYTHONIOENCODING"):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        if sys.stdout.isatty() and hasattr(ctypes.windll.ntdll, "wine_get_version"):
            # Wine's console agrees to obey colour codes, and then prints them.
            sys.stdout = colorama.AnsiToWin32(sys.stdout, convert=True, strip=True).stream
        elif sys.stdout.isatty():
            colorama.just_fix_windows_console()
