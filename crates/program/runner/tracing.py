"""Runs a maze program, and reports each line and what it changed.

The one request is {"maze": rows, "start": cell, "goal": cell, "as_script": bool, "max_steps": [script, solve]}. The
program is run as a script if that is asked for, and `solve` is called unless the script has none or called it itself.
Each {"part": [...]} is a list of events:

    line                                    a step begins
    ["value", number, kind]                 a container is new, or has turned out to be a heap
    ["bind", name, number or item or null]  what a variable holds
    ["splice", number, at, removed, items]  a collection changed; ["swap", number, at] puts its last item in that place
    ["write", number, row, column, symbols] a grid changed
    ["other", number], ["no grid", number]  a value is no collection of cells, or no grid
    ["copy", number, other]                 a new collection begins with all the items of another
    ["axes", votes, is_shifted]             what `indexing` makes of the source
    ["print", text]
    ["given", number]                       this value is the maze that `solve` is called with

The answer is as in `checking`, with `has_solve`.
"""

from __future__ import annotations

import ast
import codecs
import json
import sys
import threading
from functools import partial
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, MethodType
from typing import Any, Callable, Iterable, Iterator, NamedTuple, NoReturn, TypeVar

from . import indexing, rewriting, solving
from .cells import cell_of, holding_cell, whole
from .core import WATCH_SECONDS, Runner, Service, Words, tr
from .variables import Names, Objects, Variables

# In cells and events.
WEIGHT_PER_PART = 10_000
STEPS_SENT_AT_ONCE = 300
MAX_IMPORT_SECONDS = 20
MAX_WEIGHT = 10_000_000
MAX_PRINTED_BYTES = 4 << 20
# For our own calls, at the deepest point of the program's recursion.
SPARE_DEPTH = 50
# These change no cells, and some of their functions look at the frame that calls them, as `super` and `locals` do.
LOOK_AT_CALLER = {"builtins", "sys", "inspect", "logging", "traceback", "typing", "warnings", "_warnings"}
READERS = {
    *("get", "keys", "values", "items", "copy", "index", "count", "empty", "qsize", "full", "tolist", "any", "all"),
    *("union", "intersection", "difference", "issubset", "issuperset", "isdisjoint", "choice", "deepcopy"),
}

Value = TypeVar("Value")


class Scope(NamedTuple):
    frame: FrameType
    # Those of the calls that led here.
    names: Names
    objects: Objects
    is_in_chain: bool


class Written:
    """Stands in for a container on the left of `=`."""

    def __init__(self, tracer: Tracer, container: Any) -> None:
        self.tracer, self.container = tracer, container

    def __getitem__(self, key: object) -> Any:
        return self.container[key]

    def __setitem__(self, key: object, value: object) -> None:
        self.container[key] = value
        self.tracer.quietly(self.tracer.variables.changed, self.container, "__setitem__", (key,))

    def __delitem__(self, key: object) -> None:
        del self.container[key]
        self.tracer.quietly(self.tracer.variables.changed, self.container, "__delitem__", (key,))


class Tracer:
    def __init__(self, runner: Runner) -> None:
        self.runner, self.path, self.thread = runner, runner.program.path, threading.get_ident()
        self.events: list[object] = []
        self.sending = threading.Lock()
        self.weight = self.sent_weight = self.steps = self.max_steps = self.printed_bytes = 0
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.variables = Variables(self.report, self.is_own_module)
        self.scopes: list[Scope] = []
        self.depths: dict[FrameType, int] = {}
        # For each function, the number of the value that lists its calls, and how many are under way.
        self.chains: dict[CodeType, list[int]] = {}
        # What may have changed by the end of this statement, each with the method and the arguments that are alike.
        self.suspects: list[tuple[object, str, tuple[object, ...]]] = []
        self.is_busy = False
        self.import_seconds = 0.0
        self.has_called_solve = False
        self.answer: dict[str, object] = {}

    def is_own_module(self, name: str) -> bool:
        return self.runner.program.owns(getattr(sys.modules.get(name), "__file__", None) or "")

    def report(self, weight: int, *event: object) -> None:
        self.events.append(event)
        self.weight += weight
        if self.weight - self.sent_weight > WEIGHT_PER_PART:
            self.flush()

    def flush(self) -> None:
        with self.sending:
            events, self.sent_weight = self.events[:], self.weight
            del self.events[:len(events)]
            if events:
                self.runner.send(part=events)

    def print(self, data: bytes) -> None:
        for start in range(0, min(len(data), MAX_PRINTED_BYTES - self.printed_bytes), WEIGHT_PER_PART):
            text = self.decoder.decode(data[start:start + WEIGHT_PER_PART])
            self.report(1 + len(text) // 10, "print", text)
        self.printed_bytes += len(data)

    def quietly(self, work: Callable[..., None], *arguments: object) -> None:
        """Does work of ours, during which no code of the program is traced, as its `__hash__` might be."""
        if self.is_busy or threading.get_ident() != self.thread:
            return
        limit = sys.getrecursionlimit()
        try:
            sys.setrecursionlimit(limit)
        except RecursionError:
            raise RecursionError("maximum recursion depth exceeded") from None
        sys.setrecursionlimit(limit + SPARE_DEPTH)
        self.is_busy = True
        try:
            work(*arguments)
        except Exception as error:
            # The program must not meet an error that it would not have had alone.
            self.variables.give_up()
            print(f"note: its variables cannot be followed any further ({error!r})", file=sys.stderr)
        finally:
            self.is_busy = False
            sys.setrecursionlimit(limit)

    def step(self, line: int) -> bool:
        self.quietly(self.begin_step, sys._getframe(1), line)
        return True

    def each(self, values: Iterable[Value], line: int) -> Iterator[Value]:
        for value in values:
            yield value
            self.quietly(self.begin_step, sys._getframe(1), line)

    def returned(self, value: Value) -> Value:
        """The line that made a call goes on, in a step of its own."""
        frame = sys._getframe(1)
        if self.scopes and frame is not self.scopes[-1].frame:
            self.quietly(self.resume, frame)
        return value

    def solved(self, value: object = None) -> object:
        self.quietly(lambda: setattr(self, "answer", solving.answer_of(value)))
        return value

    def touched(self, value: Value) -> Value:
        if id(value) in self.variables.elements or type(value) in self.variables.square_types:
            self.suspects.append((value, "", ()))
        return value

    def augmenting(self, old: object, value: Value, adds: bool) -> Value:
        if self.variables.is_watched(old):
            self.suspects.append((old, "extend" if adds else "augment", (value,)))
        return value

    def subscripted(self, container: Any) -> Any:
        return Written(self, container) if self.variables.is_watched(container) else container

    def callee(self, function: Any) -> Any:
        """The function itself, unless it is one that we cannot see into and that may change a value."""
        inner = function.__func__ if type(function) is MethodType else function
        is_python = type(inner) is FunctionType
        if not (inner.__code__.co_filename != self.path if is_python else type(inner) is BuiltinFunctionType):
            return function
        looks_at_caller = inner.__module__ in LOOK_AT_CALLER or inner.__name__ == "namedtuple"
        return function if looks_at_caller else partial(self.call, function)

    def call(self, function: Any, /, *arguments: object, **keywords: object) -> object:
        name, owner = function.__name__, getattr(function, "__self__", None)
        if name in ("show", "pause") and function.__module__ == "matplotlib.pyplot":
            raise solving.opens_window("matplotlib")
        result = function(*arguments, **keywords)
        if name in READERS and not (name == "get" and hasattr(owner, "task_done")):
            return result
        if self.variables.is_watched(owner):
            self.quietly(self.variables.changed, owner, name, arguments)
        elif type(owner) not in (str, set, dict):
            for argument in filter(self.variables.is_watched, arguments[:1] if name.startswith("heap") else arguments):
                self.quietly(self.variables.changed, argument, name if name.startswith("heap") else "any")
        return result

    def begin_step(self, frame: FrameType, line: int) -> None:
        self.look(frame)
        self.count_step(line)

    def resume(self, frame: FrameType) -> None:
        caller = next(filter(self.is_traced, frames_from(frame)), None)
        if caller and caller is not self.scopes[-1].frame:
            self.look(self.scopes[-1].frame)
            self.count_step(frame.f_lineno)
            self.look(caller)

    def count_step(self, line: int) -> None:
        if self.steps >= self.max_steps:
            self.stop(tr("it was stopped after {steps} steps: a loop may never end", steps=f"{self.steps:,}"), line)
        if self.weight > MAX_WEIGHT:
            cells = f"{MAX_WEIGHT:,}"
            self.stop(tr("it was stopped after its variables had changed in {cells} cells", cells=cells), line)
        self.steps += 1
        self.weight += 1
        self.events.append(line)
        # A call that never lets go of Python would take with it whatever had not been sent.
        if self.steps < STEPS_SENT_AT_ONCE or self.weight - self.sent_weight > WEIGHT_PER_PART:
            self.flush()

    def stop(self, message: Words, line: int) -> NoReturn:
        """It does not raise an exception, which the program might catch."""
        self.finish({"error": {"line": line, "message": message, "is_slow": True}})
        self.runner.halt()

    def is_traced(self, frame: FrameType) -> bool:
        code = frame.f_code
        return code.co_filename == self.path and (code.co_name == "<module>" or not code.co_name.startswith("<"))

    def look(self, frame: FrameType) -> None:
        """Reports what has changed since the last look."""
        if not self.scopes or frame is not self.scopes[-1].frame:
            self.follow_calls(frame)
        while self.suspects:
            self.variables.changed(*self.suspects.pop())
        scope, objects = self.scopes[-1], dict(self.scopes[-1].objects)
        outer = {**self.variables.sift(frame.f_globals, objects), **scope.names}
        names = {**outer, **self.locals_of(scope, objects)}
        self.variables.bind(self.variables.with_attributes(names, objects), outer)

    def locals_of(self, scope: Scope, objects: Objects) -> Names:
        return {} if scope.frame.f_code.co_name == "<module>" else self.variables.sift(scope.frame.f_locals, objects)

    def follow_calls(self, frame: FrameType) -> None:
        new, kept = [], 0
        for caller in frames_from(frame):
            if caller in self.depths:
                kept = self.depths[caller] + 1
                break
            new += [caller] if self.is_traced(caller) else []
        while len(self.scopes) > kept:
            scope = self.scopes.pop()
            del self.depths[scope.frame]
            if scope.is_in_chain:
                chain = self.chains[scope.frame.f_code]
                chain[1] -= 1
                self.report(1, "splice", *chain, 1, [])
        for callee in reversed(new):
            objects = dict(self.scopes[-1].objects) if self.scopes else {}
            names = {**self.scopes[-1].names, **self.locals_of(self.scopes[-1], objects)} if self.scopes else {}
            self.depths[callee] = len(self.scopes)
            self.scopes.append(Scope(callee, names, objects, self.add_to_chain(callee)))

    def add_to_chain(self, frame: FrameType) -> bool:
        code, values = frame.f_code, frame.f_locals
        self.has_called_solve |= code.co_name == "solve"
        arguments = (values.get(name) for name in code.co_varnames[:code.co_argcount])
        item = holding_cell(tuple(cell_of(argument) or whole(argument) for argument in arguments))
        if not item:
            return False
        if code not in self.chains:
            self.chains[code] = [next(self.variables.numbers), 0]
            self.report(1, "value", self.chains[code][0], "calls")
            self.report(1, "bind", f"{code.co_name}()", self.chains[code][0])
        self.report(1, "splice", *self.chains[code], 0, [item])
        self.chains[code][1] += 1
        return True

    def rewrite(self, tree: ast.Module) -> ast.Module:
        self.report(1, "axes", indexing.row_first_votes(tree), indexing.are_shifted(tree))
        return rewriting.add_steps(tree)

    def while_busy(self) -> None:
        """An import may take longer than a step."""
        # In a browser this interrupts the very thread that may hold the lock.
        if not self.sending.locked():
            self.flush()
        frames = frames_from(sys._current_frames().get(self.thread))
        if self.import_seconds < MAX_IMPORT_SECONDS and any("importlib" in one.f_code.co_filename for one in frames):
            self.import_seconds += WATCH_SECONDS
            self.runner.send(part=[])

    def run(self, task: dict[str, Any]) -> dict[str, object]:
        program = self.runner.program
        self.max_steps = task["max_steps"][0]
        try:
            module = program.run(program.compile(self.rewrite), task["as_script"])
        except SystemExit as error:
            if not task["as_script"] or error.code:
                raise
            return self.answer
        if task["as_script"] and (self.has_called_solve or not solving.solver_of(module)):
            return self.answer
        self.max_steps = min(self.max_steps, self.steps + task["max_steps"][1])
        self.variables.is_given = True
        self.report(1, "given", self.variables.watch(task["maze"]).number)
        self.variables.is_given = False
        return solving.answer_of(solving.call_solve(module, task))

    def finish(self, answer: dict[str, object]) -> None:
        self.flush()
        module = sys.modules.get(self.runner.program.name) or sys.modules["__main__"]
        self.runner.tell_imports()
        self.runner.send(returned=dict(answer, has_solve=bool(solving.solver_of(module))))


def frames_from(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def serve(runner: Runner) -> Service:
    tracer = Tracer(runner)
    hooks = ("step", "each", "returned", "solved", "touched", "augmenting", "subscripted", "callee")
    rewriting.install(**{name: getattr(tracer, name) for name in hooks})
    solving.prepare(runner.program)
    solving.Output(tracer.print)
    runner.while_busy = tracer.while_busy
    runner.send(loaded=None)
    task = json.loads((yield))
    try:
        answer = tracer.run(task)
    except BaseException as error:
        runner.tell_imports(error)
        answer = {"error": solving.error_of(runner.program, error)}
    if tracer.scopes:
        tracer.quietly(tracer.look, tracer.scopes[-1].frame)
    tracer.finish(answer)
