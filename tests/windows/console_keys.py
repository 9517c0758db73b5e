"""Types keys into this console, and runs a command that reads them: console_keys.py KEYS COMMAND..."""

import ctypes
import msvcrt
import os
import struct
import subprocess
import sys

KEY_EVENT, ENTER = 1, 0x0D

with open(os.open("CONIN$", os.O_RDWR), "rb", buffering=0) as console:
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno()))
    for key in sys.argv[1]:
        # An INPUT_RECORD: its type; then pressed, repeats, key code, scan code, character and modifiers.
        record = struct.pack("H2xiHHHHI", KEY_EVENT, True, 1, ENTER if key == "\r" else 0, 0, ord(key), 0)
        ctypes.windll.kernel32.WriteConsoleInputW(handle, record, 1, ctypes.byref(ctypes.c_ulong()))
    sys.exit(subprocess.call(sys.argv[2:], stdin=console))
