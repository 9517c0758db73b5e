"""Making Windows' standard streams behave as they do elsewhere."""

import io
import os
import sys


def prepare_console() -> None:
    """Call this before anything is printed."""
    if sys.platform == "win32":
        _tell_devices_from_consoles()
        _use_utf8_when_redirected()
        if sys.stdout.isatty():
            import ctypes

            import colorama

            if hasattr(ctypes.windll.ntdll, "wine_get_version"):
                # Wine's console agrees to obey colour codes, and then prints them.
                sys.stdout = colorama.AnsiToWin32(sys.stdout, convert=True, strip=True).stream
            else:
                # This switches colour codes on, or translates them for a console that is too old for that.
                colorama.just_fix_windows_console()


def _tell_devices_from_consoles() -> None:
    """Windows calls every device a terminal, NUL too. Only a console has a mode."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if stream.isatty():
                handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
                if not ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
                    stream.isatty = lambda: False


def _use_utf8_when_redirected() -> None:
    """Python would use the system's code page, which has no suit symbols and few of the world's names."""
    if os.environ.get("PYTHONIOENCODING"):
        return
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
