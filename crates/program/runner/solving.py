"""What checking and tracing a maze program share: its surroundings, the call of `solve`, and its errors."""

from __future__ import annotations

import ast
import builtins
import io
import linecache
import os
import queue
import random
import re
import reprlib
import sys
import threading
import time
import traceback
from itertools import islice
from types import ModuleType
from typing import Any, Callable, Iterable, Iterator

from .cells import pair_of, whole
from .core import Mistake, Program, as_text, tr

MAX_PATH_CELLS = 200_000
MAX_VALUES = 4
LONGEST_SLEEP_SECONDS = 5
WINDOW_LIBRARIES = {
    *("tkinter", "turtle", "pygame", "pgzrun", "pyglet", "arcade", "kivy", "wx", "pyamaze"),
    *("PyQt5", "PyQt6", "PySide2", "PySide6"),
}


class Endless(Mistake):
    """The program would take too long, or for ever."""


def opens_window(library: str) -> Mistake:
    return Mistake(
        tr("it opens a window of its own with {name}: take that part out, as Tailchaser does the drawing", name=library)
    )


class WindowGuard:
    def __init__(self, program: Program) -> None:
        self.program = program

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in WINDOW_LIBRARIES:
            frame = sys._getframe(1)
            while frame.f_back and frame.f_code.co_filename.startswith("<frozen"):
                frame = frame.f_back
            # A library may only be looking for what there is.
            if self.program.owns(frame.f_code.co_filename):
                raise opens_window(name)


def prepare(program: Program) -> None:
    """Nobody watches the program as it runs, so it need not pause, and must not wait."""
    os.environ["MPLBACKEND"] = "Agg"
    sys.meta_path.insert(0, WindowGuard(program))
    threads, take, open_file = threading.active_count(), queue.Queue.get, open

    def sleep(seconds: float, /) -> None:
        if seconds >= LONGEST_SLEEP_SECONDS:
            raise Endless(tr("it sleeps for {seconds} seconds", seconds=f"{seconds:g}"))

    def get(self: queue.Queue[object], block: bool = True, timeout: float | None = None) -> object:
        if block and timeout is None and self.empty() and threading.active_count() <= threads:
            raise Endless(tr("it waits for ever, because it calls get() on an empty queue: test empty() first"))
        return take(self, block, timeout)

    def open_beside(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        """A maze file beside the program can be read, as it could from a terminal there."""
        if isinstance(file, (str, os.PathLike)) and set(mode) <= set("rbt") and not os.path.exists(file):
            beside = os.path.join(program.folder, file)
            file = beside if os.path.exists(beside) else file
        return open_file(file, mode, *arguments, **keywords)

    setattr(builtins, "open", open_beside)
    setattr(io, "open", open_beside)
    setattr(time, "sleep", sleep)
    setattr(queue.Queue, "get", get)


class Output(io.RawIOBase):
    """Takes the place of standard output."""

    def __init__(self, take: Callable[[bytes], object]) -> None:
        self.take = take
        sys.stdout = io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)  # type: ignore

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self.take(bytes(data))
        return len(data)


def solver_of(module: ModuleType) -> Any:
    """Its `solve`, if that can take a maze, a start and a goal."""
    solve = vars(module).get("solve")
    code = getattr(solve, "__code__", None)
    if code and not code.co_flags & 4:  # no *args
        if not code.co_argcount - len(getattr(solve, "__defaults__") or ()) <= 3 <= code.co_argcount:
            return None
    return solve if callable(solve) else None


def call_solve(module: ModuleType, case: dict[str, Any]) -> object:
    solve = solver_of(module)
    if not solve and callable(vars(module).get("solve")):
        raise Mistake(tr("its solve must take three arguments: def solve(maze, start, goal)"))
    if not solve:
        raise Mistake(tr("it defines no function solve(maze, start, goal)"))
    # So that a solver that uses chance gets the same marks each time, and fails again when it is watched.
    random.seed(0)
    result = solve(case["maze"], tuple(case["start"]), tuple(case["goal"]))
    return list(islice(result, MAX_PATH_CELLS)) if isinstance(result, Iterator) else result


def answer_of(result: object) -> dict[str, object]:
    """{"path": cells or null}, or {"other": description} if it is no path."""
    if result is None or result is False:
        return {"path": None}
    if isinstance(result, Iterable) and not isinstance(result, (str, set, frozenset, dict, Iterator)):
        cells = list(map(pair_of, islice(result, MAX_PATH_CELLS)))
        if None not in cells:
            return {"path": cells}
    return {"other": as_text(reprlib.repr(result))}


def error_of(program: Program, error: BaseException) -> dict[str, object]:
    calls = program.calls(error)
    lines = [call.lineno or 1 for call in calls if call.filename == program.path]
    message = program.explain(error)
    if calls and calls[-1].filename != program.path:
        message = tr("{message} ({place})", message=message, place=program.place(calls[-1].filename, calls[-1].lineno))
    is_slow, values = isinstance(error, Endless), numbers_at(program, error)
    return {"line": lines[-1] if lines else None, "message": message, "is_slow": is_slow, "values": values}


def numbers_at(program: Program, error: BaseException) -> str:
    """The numbers and cells that the failing line names, as in `r = 3, c = -1`."""
    places = [place for place in traceback.walk_tb(error.__traceback__) if place[0].f_code.co_filename == program.path]
    if not places or isinstance(error, (Mistake, RecursionError)):
        return ""
    frame, line = places[-1]
    names = dict.fromkeys(re.findall(r"(?<![.\w])\w+", linecache.getline(program.path, line).split("#")[0]))
    values = ((name, pair_of(value) or whole(value)) for name in names for value in [frame.f_locals.get(name)])
    return ", ".join(islice((f"{name} = {value}" for name, value in values if value is not None), MAX_VALUES))


def busy_loop(program: Program, error: BaseException) -> int | None:
    """The line of the innermost `while` that the program was in."""
    loops = [node for node in ast.walk(ast.parse(program.source)) if isinstance(node, ast.While)]
    for call in reversed(program.calls(error)):
        around = [loop.lineno for loop in loops if loop.lineno <= (call.lineno or 0) <= (loop.end_lineno or 0)]
        if around and call.filename == program.path:
            return max(around)
    return None
