"""The screens, on a pseudo-terminal that a terminal emulator draws."""

import os
import select
import sys

import pyte
import pytest

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")


class Terminal:
    def __init__(self, arguments, **environment):
        self.screen, self.raw = pyte.Screen(80, 24), b""
        self.stream = pyte.ByteStream(self.screen)
        usual = {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24", "NO_COLOR": ""}
        start = "import signal, sys; from hanoilab._terminal.cli import main;"
        start += "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            command = [sys.executable, "-c", start, *arguments.split()]
            os.execve(sys.executable, command, os.environ | usual | environment)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self):
        assert select.select([self.fd], [], [], 60)[0], self.text
        try:
            output = os.read(self.fd, 4096)
        except OSError:
            return False
        self.raw += output
        self.stream.feed(output)
        return bool(output)

    def expect(self, words, keys=""):
        os.write(self.fd, keys.encode())
        while words not in self.text:
            assert self.read(), self.text

    def finish(self, keys=""):
        """The exit code. The terminal must be as it was."""
        os.write(self.fd, keys.encode())
        while self.read():
            pass
        modes = termios.tcgetattr(self.fd)[3]
        os.close(self.fd)
        assert (modes & termios.ECHO, modes & termios.ICANON) == (termios.ECHO, termios.ICANON)
        assert not self.screen.cursor.hidden
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def test_the_animation_redraws_in_place_in_colour():
    terminal = Terminal("animate 3 --delay 0 --pegs [red],B,:star:")
    assert terminal.finish() == 0
    assert terminal.text.count("Move ") == 1
    assert "Move 7 of 7: disc 1 from [red] to :star:" in terminal.text
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    assert len({cell.bg for cell in cells if cell.data in "123"} - {"default"}) == 3


@pytest.mark.parametrize("command", ["animate 12 --delay 9", "play"])
def test_ctrl_c_leaves_the_terminal_as_it_was(command):
    terminal = Terminal(command)
    terminal.expect("━")
    assert terminal.finish("\x03") == 130
    assert "Traceback" not in terminal.text


def test_no_color_means_no_escape_codes():
    terminal = Terminal("animate 2 --delay 0", NO_COLOR="1")
    assert terminal.finish() == 0
    assert b"\x1b" not in terminal.raw
    assert "=1=" in terminal.text


def test_a_game_is_played_by_letters_numbers_and_arrows():
    terminal = Terminal("play 2")
    terminal.expect("Choose the peg to take")
    terminal.expect("Peg B is empty", "b")
    terminal.expect("Cannot put disc 2 on the smaller disc 1", "ac13")
    terminal.expect("Took back", "u")
    terminal.expect("Hint: move disc 1 from A to B", "h")
    terminal.expect("Moved disc 1 from A to B", "\x1b[C \x1b[C\r")
    assert terminal.finish("acbc") == 0
    assert "Solved in 3 moves: that is the shortest way!" in terminal.text


def test_a_peg_whose_letter_is_a_command_takes_shift():
    terminal = Terminal("play 2 --pegs 9")
    terminal.expect("Choose the peg to take")
    terminal.expect("Moved disc 1 from A to H", "aH")
    terminal.expect("Hint: move disc 2 from A to I", "h")
    assert terminal.finish("q") == 0
