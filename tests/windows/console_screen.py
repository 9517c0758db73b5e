"""Runs a command in this console, and saves what the screen then shows: console_screen.py OUT COMMAND..."""

import ctypes
import json
import msvcrt
import os
import subprocess
import sys
from pathlib import Path

CELLS = 2000
COLOUR_BITS, RED = 0b111, 0b100

with open(os.open("CONOUT$", os.O_RDWR), "wb", buffering=0) as console:
    subprocess.run(sys.argv[2:], stdout=console, stderr=console, check=True)
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno()))
    text, styles = ctypes.create_unicode_buffer(CELLS), (ctypes.c_ushort * CELLS)()
    count = ctypes.c_ulong()
    ctypes.windll.kernel32.ReadConsoleOutputCharacterW(handle, text, CELLS, 0, ctypes.byref(count))
    ctypes.windll.kernel32.ReadConsoleOutputAttribute(handle, styles, CELLS, 0, ctypes.byref(count))

red = "".join(char for char, style in zip(text.value, styles, strict=False) if style & COLOUR_BITS == RED)
Path(sys.argv[1]).write_text(json.dumps({"text": text.value, "red": red}))
