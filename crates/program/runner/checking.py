"""Calls a maze solver for the checker.

Each line is {"maze": rows, "start": cell, "goal": cell, "budget": ticks}. The answer is {"returned": ...}, which holds
a `path`, the description of some `other` result, or an `error`. The program and its neighbours are loaded afresh for
each maze, so that what it does on one cannot depend on those before.

With "counts_reads": true, the answer also has `reads`: the number of different cells that `solve` read.
"""

from __future__ import annotations

import json
import random
import sys
from collections import deque
from itertools import chain, islice, repeat
from types import CodeType
from typing import Any, Iterator

from . import reading, rewriting, solving
from .core import Runner, Service, Unanswerable, tr

LOADING_BUDGET = 2_000_000
TICKS_PER_SIGN_OF_LIFE = 10_000
ELEMENTS_PER_TICK = 32


class Checker:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.code: CodeType | None = None
        self.is_spent = self.has_loaded = False

    def allow(self, ticks: int) -> None:
        def portions() -> Iterator[Iterator[bool]]:
            for done in range(0, ticks, TICKS_PER_SIGN_OF_LIFE):
                if done:
                    self.runner.send(part=None)
                yield repeat(True, min(ticks - done, TICKS_PER_SIGN_OF_LIFE))
            self.is_spent = True
            raise solving.Endless()

        def scanned(value: object) -> object:
            if isinstance(value, (list, tuple, deque)) and len(value) >= ELEMENTS_PER_TICK:
                deque(islice(supply, len(value) // ELEMENTS_PER_TICK), maxlen=0)
            return value

        supply = chain.from_iterable(portions())
        rewriting.install(tick=supply.__next__, scanned=scanned)

    def tell_loaded(self) -> None:
        """Until then it has the longer time that imports may take."""
        if not self.has_loaded:
            self.has_loaded = True
            self.runner.send(loaded=None)

    def answer(self, case: dict[str, Any]) -> dict[str, object]:
        program, is_loaded, self.is_spent = self.runner.program, False, False
        try:
            self.code = self.code or program.compile(rewriting.add_ticks)
            self.allow(LOADING_BUDGET)
            random.seed(0)
            for name, neighbour in list(sys.modules.items()):
                if program.owns(getattr(neighbour, "__dict__", {}).get("__file__") or ""):
                    del sys.modules[name]
            module = program.run(self.code)
            self.tell_loaded()
            is_loaded = bool(solving.solver_of(module))
            self.allow(case["budget"])
            answer = solving.answer_of(solving.call_solve(module, case))
            # The program may have caught the exception.
            if self.is_spent:
                raise solving.Endless()
            return answer
        except BaseException as error:
            fault: dict[str, object] = {**solving.error_of(program, error), "is_in_loading": not is_loaded}
            if not is_loaded and isinstance(error, (SystemExit, Unanswerable)):
                fault["message"] = tr(
                    '{cause}, as it loads. Put the lines that try your solver out under if __name__ == "__main__":',
                    cause=fault["message"],
                )
            if self.is_spent:
                fault.update(is_slow=True, message="", line=solving.busy_loop(program, error) or fault["line"])
            return {"error": fault}

    def answer_with_reads(self, case: dict[str, Any]) -> dict[str, object]:
        rows = list(map(reading.Row, case["maze"]))
        return {**self.answer({**case, "maze": rows[:]}), "reads": reading.cells_read(rows)}


def serve(runner: Runner) -> Service:
    solving.prepare(runner.program)
    solving.Output(len)
    checker = Checker(runner)
    while True:
        case = json.loads((yield))
        runner.send(returned=checker.answer_with_reads(case) if case.get("counts_reads") else checker.answer(case))
