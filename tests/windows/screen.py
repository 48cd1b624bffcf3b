"""`screen.py PID [enter]`: print what a process's console shows, and perhaps press Enter there."""

import ctypes
import struct
import sys
from _winapi import GENERIC_READ, GENERIC_WRITE, OPEN_EXISTING, CreateFile
from ctypes import byref
from ctypes.wintypes import DWORD, HANDLE

kernel = ctypes.windll.kernel32


def device(name):
    return HANDLE(CreateFile(name, GENERIC_READ | GENERIC_WRITE, 3, 0, OPEN_EXISTING, 0, 0))


kernel.FreeConsole()
if kernel.AttachConsole(int(sys.argv[1])):
    text = ctypes.create_unicode_buffer(2001)
    kernel.ReadConsoleOutputCharacterW(device("CONOUT$"), text, 2000, 0, byref(DWORD()))
    sys.stdout.buffer.write(text.value.encode())
    if sys.argv[2:] == ["enter"]:
        # An INPUT_RECORD: a key event, down, once, with Enter's key, scan code and character.
        key = struct.pack("<HxxiHHHHI", 1, 1, 1, 0x0D, 0x1C, 0x0D, 0)
        kernel.WriteConsoleInputW(device("CONIN$"), key, 1, byref(DWORD()))
