"""Where the `solitaire` command starts: sets up the process and its streams, and runs the command line."""

import gc
import io
import os
import sys


def start() -> None:
    # Importing makes many objects that live to the end. Searching those for garbage, now and then and again
    # at exit, would take a tenth of the time of a `move`.
    gc.set_threshold(50_000)
    try:
        _prepare_streams()
        from . import main, output

        try:
            code = main.run(sys.argv[1:])
            sys.stdout.flush()
        except (OSError, output.ReaderLeft) as cause:
            code = output.PIPE_CLOSED if isinstance(cause, output.ReaderLeft) else output.BAD_USAGE
            # Python flushes once more as it exits, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        # It came before a command could handle it. A shell reports 130 for Ctrl-C.
        code = 130
    gc.freeze()
    sys.exit(code)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout.buffer, io.FileIO):
        # Under PYTHONUNBUFFERED, Python drops the rest of a write that a signal cuts short. A buffer goes on.
        sys.stdout = open(sys.stdout.fileno(), "w", encoding=sys.stdout.encoding, closefd=False)  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    _prepare_windows_console()


def _prepare_windows_console() -> None:
    if sys.platform == "win32":
        import ctypes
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


if __name__ == "__main__":
    start()
