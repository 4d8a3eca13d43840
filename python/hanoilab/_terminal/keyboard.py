"""Single key presses, on Unix and on Windows."""

import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAMES = {"\r": "select", "\n": "select", " ": "select", "\x1b": "escape", "\x04": "quit"}

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def unechoed(redraw: Callable[[], None]) -> Iterator[None]:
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
    def unechoed(redraw: Callable[[], None]) -> Iterator[None]:
        """Keys arrive at once and unseen. However this ends, the terminal is put back."""
        if not (sys.stdin and sys.stdin.isatty() and _is_in_foreground()):
            yield
            return
        import termios
        import tty

        def suspend(*_: object) -> None:
            """Ctrl-Z: the shell gets its terminal back until `fg`."""
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)
            os.write(sys.stdout.fileno(), b"\x1b[?25h\n")
            os.kill(os.getpid(), signal.SIGSTOP)
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            os.write(sys.stdout.fileno(), b"\x1b[?25l")
            redraw()

        before = termios.tcgetattr(sys.stdin)
        is_main = threading.current_thread() is threading.main_thread()
        handler = signal.signal(signal.SIGTSTP, suspend) if is_main else None
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            yield
        finally:
            if handler is not None:
                signal.signal(signal.SIGTSTP, handler)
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
