"""Single key presses, on Unix and on Windows."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NAMES = {"\r": "select", "\n": "select", " ": "select", "\x1b": "escape", "\x04": "quit"}

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def unechoed() -> Iterator[None]:
        yield  # a Windows console echoes only while a line is being read

    def keys() -> Iterator[str]:
        while (key := msvcrt.getwch()) != "\x03":
            if key in "\x00\xe0":
                yield {"K": "left", "M": "right"}.get(msvcrt.getwch(), "other")
            else:
                yield _NAMES.get(key, key)
        raise KeyboardInterrupt

else:

    @contextmanager
    def unechoed() -> Iterator[None]:
        """Keys arrive at once and unseen. However this ends, the terminal is put back."""
        if not (sys.stdin and sys.stdin.isatty() and _is_in_foreground()):
            yield
            return
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    def _is_in_foreground() -> bool:
        """A background job that changed the terminal's settings would be stopped for it."""
        try:
            return os.tcgetpgrp(sys.stdout.fileno()) == os.getpgrp()
        except OSError:
            return sys.stdout.isatty()

    def keys() -> Iterator[str]:
        """Each key as its character, or as "left", "right", "select", "escape" or "quit"."""
        while typed := os.read(sys.stdin.fileno(), 1024).decode(errors="ignore"):
            for arrow, key in re.findall(r"(?s)\x1b[\[O][\d;]*(.)|(.)", typed):
                yield _NAMES.get(key, key) or {"D": "left", "C": "right"}.get(arrow, "other")
