"""Calls a snake. Each line asks for one call:

    {"width": ...}                  move(game), for a whole position as a bot reads it
    [row, column, row, column]      move(game), after a move that ate nothing: the head, and the nearest food
    {"outcome": ..., "width": ...}  end(game, outcome)

A call is answered by a bare direction, {"returned": ...} or {"raised": ...}.
"""

from __future__ import annotations

import json
import reprlib
import sys
from functools import cached_property
from itertools import islice
from types import ModuleType
from typing import Any, Callable

from .core import MAX_LETTERS, Mistake, Runner, Service, as_text, encode, tr

Cell = tuple[int, int]

WORDS = {word: word.encode() + b"\n" for word in ("up", "down", "left", "right")}
MAX_CELLS = 256 * 256


class Game:
    """A position. A program may change it or keep it, and no other position changes with it."""

    def __init__(self, board: Board, food: Cell | None) -> None:
        self.width = board.width
        self.height = board.height
        self.snake = board.shown
        self.food = food
        self.foods = board.foods[:]
        self.wrap = board.wrap
        self.move = board.moves
        self._walls = board.walls

    @cached_property
    def walls(self) -> set[Cell]:
        return set(self._walls)

    def __repr__(self) -> str:
        names = ("width", "height", "walls", "snake", "food", "foods", "wrap", "move")
        return "Game({})".format(", ".join(f"{name}={getattr(self, name)!r}" for name in names))


class Board:
    """The true position, which a program never gets hold of."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.width: int = fields["width"]
        self.height: int = fields["height"]
        self.walls = frozenset((row, column) for row, column in fields["walls"])
        self.snake = [(row, column) for row, column in fields["snake"]]
        self.foods = [(row, column) for row, column in fields["foods"]]
        self.wrap: bool = fields["wrap"]
        self.moves: int = fields["move"]
        self.shown = self.snake[:]

    def step(self, head: Cell) -> None:
        # Copying a long snake would cost more than all else in a move. So the program is given the same list again,
        # unless it has kept or changed it.
        if references(self.shown) != references(self.snake) or self.shown != self.snake:
            self.shown = self.snake[:]
        self.snake.pop()
        self.snake.insert(0, head)
        self.shown.pop()
        self.shown.insert(0, head)
        self.moves += 1


# PyPy counts no references, and with `id` it always copies.
references: Callable[[object], int] = getattr(sys, "getrefcount", id)


def encode_answer(answer: object) -> bytes:
    if isinstance(answer, str):
        return WORDS.get(answer) or encode({"returned": {"move": answer[:MAX_LETTERS]}})
    if not isinstance(answer, dict):
        cause = tr('move returned {answer}, and not "up", "down", "left" or "right"', answer=reprlib.repr(answer))
        raise Mistake(tr("{cause} (is a return missing?)", cause=cause) if answer is None else cause)
    fields: dict[str, object] = {}
    for key, value in answer.items():
        if value is None:
            continue
        if key in ("path", "marks") and hasattr(value, "__iter__"):
            fields[key] = list(islice(value, MAX_CELLS))
        else:
            fields[as_text(key)] = value if key == "move" and isinstance(value, str) else as_text(value)
    return encode({"returned": fields})


def load(runner: Runner) -> ModuleType | None:
    try:
        module = runner.program.run(runner.program.compile())
        if not callable(getattr(module, "move", None)):
            raise Mistake(tr("it defines no function move(game)"))
    except BaseException as error:
        runner.tell_imports(error)
        runner.send(raised=runner.program.describe(error))
        return None
    runner.tell_imports()
    runner.send(loaded=None)
    return module


def serve(runner: Runner) -> Service:
    module = load(runner)
    if not module:
        return
    move, end = module.move, getattr(module, "end", None)
    decode = json.JSONDecoder().raw_decode
    board: Board | None = None
    food: Cell | None
    while True:
        request = decode((yield).decode())[0]
        if board and type(request) is list:
            board.step((request[0], request[1]))
            food, outcome = (request[2], request[3]), None
        else:
            board = Board(request)
            food, outcome = request["food"], request.get("outcome")
            food = food and (food[0], food[1])
        try:
            if outcome is None:
                reply = encode_answer(move(Game(board, food)))
            else:
                if callable(end):
                    end(Game(board, food), outcome)
                reply = b"done\n"
        except BaseException as error:
            reply = encode({"raised": runner.program.describe(error)})
        runner.write(reply)
