"""Running someone's function under watch, and stopping it if it runs away.

Runaways are stopped by counting lines, depth and output, never by the clock, so that a busy
machine fails no one.
"""

import builtins
import dis
import inspect
import io
import sys
import sysconfig
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NoReturn

from .._core import last_consulted
from .record import Call, Output, Place, Record, Shown, Step, Stop, brief

DEEPEST = 1_100  # past Python's own limit, and the tallest tower
RUNAWAY_MOVES = 2_000  # what is read of a run that had to be stopped
STEPS_KEPT = 1_000_000
_LIBRARIES = (
    str(Path(__file__).parent.parent),
    "<frozen",
    "<string>",
    *map(sysconfig.get_path, ["stdlib", "purelib"]),
)
_PAUSES = {dis.opmap["YIELD_VALUE"], dis.opmap["RESUME"]}
_UNSTARTED = dis.opmap["RETURN_GENERATOR"]
_ONE_AT_A_TIME = threading.RLock()  # stdout belongs to the whole process


class Stopped(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


def record(
    run: Callable[[], Any], budget: int, own_file: str = "", towers: Sequence[Any] = ()
) -> Record:
    """Call `run`, and use up its result if that is an iterator. `towers` are watched for moves."""
    recorder = _Recorder(budget, own_file, towers)
    with _ONE_AT_A_TIME, ExitStack() as undo:
        for owner, name, stand_in in [
            (sys, "stdout", recorder.stdout),
            (sys, "stderr", io.StringIO()),
            (sys, "stdin", _Stdin(recorder)),
            (builtins, "input", lambda *_: sys.stdin.readline()),
            (time, "sleep", lambda _: None),  # pauses are for people watching
        ]:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, stand_in)
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        sys.setrecursionlimit(sys.getrecursionlimit() + 3 * DEEPEST)
        recorder.watch(run)
    return recorder.record


class _Recorder:
    def __init__(self, budget: int, own_file: str, towers: Sequence[Any]) -> None:
        self.record = Record()
        self.budget, self.own_file, self.towers = budget, own_file, towers
        self.heights = [len(tower) for tower in towers]
        self.calls: dict[FrameType, Call] = {}  # of the frames that are running or paused
        self.place: Place | None = None
        self.last_yield: Output | None = None
        self.stdout, self.characters = _Stdout(), 0
        self.prints: list[tuple[int, int, Place | None]] = []
        self.is_watching = True

    def watch(self, run: Callable[[], Any]) -> None:
        record, tracer, profiler = self.record, sys.gettrace(), sys.getprofile()
        last_consulted()
        try:
            # A profiler written in C, such as cProfile, could not be put back.
            if profiler is None or callable(profiler):
                sys.setprofile(self.on_builtin)
            sys.settrace(self.on_call)
            record.result = run()
            if isinstance(record.result, Iterator):
                record.yielded = []
                for item in record.result:
                    record.yielded.append(Output(item, self.last_yield and self.last_yield.place))
                    self.last_yield = None
                    if len(record.yielded) > self.budget:
                        self.stop("output")
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.is_watching = False
            self.note(error)
        finally:
            self.is_watching = False
            sys.settrace(tracer)
            if profiler is None or callable(profiler):
                sys.setprofile(profiler)
        record.borrowed = last_consulted()
        self.look_at_towers()
        self.look_at_output()
        text = self.stdout.getvalue()
        record.printed = [
            Output(piece, place)
            for start, end, place in self.prints[: RUNAWAY_MOVES if record.stop else None]
            for piece in text[start:end].splitlines(keepends=True)
        ]

    def note(self, error: BaseException) -> None:
        if isinstance(error, RecursionError | SystemExit) and not self.record.stop:
            self.record.stop = "exit" if isinstance(error, SystemExit) else "depth"
        elif not self.record.stop:
            self.record.error = error

    def stop(self, why: Stop) -> NoReturn:
        if not self.record.stop:
            self.record.stop, self.record.end = why, self.place
        raise Stopped

    def on_call(self, frame: FrameType, _event: str, _arg: object) -> Any:
        code = frame.f_code
        if code.co_filename != self.own_file and code.co_filename.startswith(_LIBRARIES):
            return None
        if frame not in self.calls:
            # Neither making a named tuple nor discarding an unused generator is a call of theirs.
            if "_tuple_new" in frame.f_globals or code.co_code[frame.f_lasti] == _UNSTARTED:
                return None
            if _spins(code):
                frame.f_trace_opcodes = True
            caller = frame.f_back
            while caller and caller not in self.calls:
                caller = caller.f_back
            parent = self.calls[caller] if caller else None
            is_comprehension = code.co_name.startswith("<") and code.co_varnames[:1] == (".0",)
            site = caller.f_lineno if caller else 0
            self.calls[frame] = (
                parent if parent and is_comprehension else self.begin(frame, parent, site)
            )
        return self.on_event

    def begin(self, frame: FrameType, parent: Call | None, site: int) -> Call:
        code, values = frame.f_code, frame.f_locals
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        arguments = {
            name: value if type(value := values.get(name)) in (int, str) else Shown(brief(value))
            for name in names
            if name != "self"
        }
        call = Call(
            len(self.record.calls), parent, parent.depth + 1 if parent else 1, code, site, arguments
        )
        self.record.calls.append(call)
        while parent and not self.record.is_recursive:
            self.record.is_recursive, parent = parent.code is code, parent.parent
        self.step(Step("call", call, code.co_firstlineno))
        return call

    def step(self, step: Step) -> None:
        if self.towers:
            self.look_at_towers()
        self.look_at_output()
        steps = self.record.steps
        if len(steps) < STEPS_KEPT:
            steps.append(step)
        self.place = Place(step.call, step.line, len(steps) - 1)

    def on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        record, call = self.record, self.calls.get(frame)
        if call is None or not self.is_watching:
            return None
        if event in ("line", "opcode"):
            record.lines += 1
            why = record.stop or self.runaway(frame, call)
            if why:
                frame.f_trace = _Tripwire(self, frame)
                self.stop(why)
            self.step(Step("line", call, frame.f_lineno))
        elif event == "exception" and not record.stop:
            if arg[2].tb_next is None or arg[2].tb_next.tb_frame.f_code.co_filename.startswith(
                _LIBRARIES
            ):
                record.end = self.here(frame)
        elif event == "return" and not record.stop:
            self.on_return(frame, call, arg)
        return self.on_event

    def runaway(self, frame: FrameType, call: Call) -> Stop | None:
        if self.record.lines > self.budget:
            return "lines"
        if self.characters > max(20 * self.budget, 10**6):
            return "output"
        if call.depth > DEEPEST:
            return "depth"
        if self.record.lines % 509 == 0:  # `moves = moves + [...]` gets slower with every turn
            for value in frame.f_locals.values():
                if type(value) in (list, tuple, str) and len(value) * (
                    1 if type(value) is str else 20
                ) > max(self.budget, 10**5):
                    return "output"
        return None

    def on_return(self, frame: FrameType, call: Call, value: Any) -> None:
        code = frame.f_code
        if code.co_flags & inspect.CO_GENERATOR and code.co_code[frame.f_lasti] in _PAUSES:
            if self.last_yield is None or self.last_yield.value is not value:
                self.last_yield = Output(value, self.here(frame))
            return
        del self.calls[frame]
        if code is call.code:
            call.result, call.has_returned = value, True
            if type(value) in (list, tuple) and len(self.record.steps) < STEPS_KEPT:
                self.note_origins(value, Place(call, frame.f_lineno, -1))
            self.step(Step("return", call, frame.f_lineno))

    def note_origins(self, items: Sequence[object], place: Place) -> None:
        # A list that is appended to is known item by item, and may be returned by every call.
        known = self.record.appended.get(id(items), ((), ()))[1]
        if len(known) < len(items) <= 2 * len(self.record.calls):
            for item in items:
                if id(item) not in self.record.origins:
                    self.record.origins[id(item)] = Output(item, place)

    def here(self, frame: FrameType | None) -> Place | None:
        while frame and frame not in self.calls:
            frame = frame.f_back
        return frame and Place(self.calls[frame], frame.f_lineno, len(self.record.steps) - 1)

    def on_builtin(self, frame: FrameType, event: str, builtin: Any) -> None:
        if event == "c_return" and builtin.__name__ == "append" and frame in self.calls:
            owner = builtin.__self__
            if type(owner) is list and type(owner[-1]) is not int:
                output = Output(owner[-1], self.here(frame))
                self.record.appended.setdefault(id(owner), (owner, []))[1].append(output)
                self.record.origins.setdefault(id(output.value), output)

    def look_at_towers(self) -> None:
        """A move is complete when a disc that was taken has been put down."""
        heights = [len(tower) for tower in self.towers]
        if heights != self.heights and sum(heights) == sum(self.heights):
            self.heights = heights
            self.record.boards.append(Output([list(tower) for tower in self.towers], self.place))

    def look_at_output(self) -> None:
        """Whatever is new was printed by the step that has just ended."""
        if (end := self.stdout.tell()) > self.characters:
            self.prints.append((self.characters, end, self.place))
            self.characters = end


@lru_cache(maxsize=256)
def _spins(code: CodeType) -> bool:
    """`while True: pass` is one instruction that jumps to itself, and never begins a line."""
    return any("JUMP" in i.opname and i.argval == i.offset for i in dis.get_instructions(code))


class _Tripwire(partial[Any]):
    """CPython drops a tracer once it raises, so `except:` in a loop would escape the watch.
    It drops the frame's own tracer too, and that is this object's cue to put both back."""

    recorder: _Recorder
    frame: FrameType

    def __new__(cls, recorder: _Recorder, frame: FrameType) -> "_Tripwire":
        self = super().__new__(cls, recorder.on_event)
        self.recorder, self.frame = recorder, frame
        return self

    def __del__(self) -> None:
        if self.recorder.is_watching:
            sys.settrace(self.recorder.on_call)
            self.frame.f_trace = self.recorder.on_event


class _Stdout(io.StringIO):
    def close(self) -> None:
        """What was printed is still to be read."""


class _Stdin(io.StringIO):
    def __init__(self, recorder: _Recorder) -> None:
        super().__init__()
        self.recorder = recorder

    def read(self, *_: object) -> NoReturn:
        self.recorder.stop("input")

    readline = readlines = __next__ = read
