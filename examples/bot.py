"""A Snake bot that takes the safe step nearest the food, unless that leads into a pocket.

    tailchaser --bot "python3 examples/bot.py"
"""

import json
import sys
from typing import Any, Dict, Iterator, Tuple

Cell = Tuple[int, int]

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def choose(game: Dict[str, Any]) -> str:
    snake = [(row, column) for row, column in game["snake"]]
    # The tail moves away in time, but a snake of two still cannot turn back onto it.
    blocked = {(row, column) for row, column in game["walls"]} | set(snake[:-1]) | {snake[1]}

    def ways(cell: Cell) -> Iterator[Tuple[str, Cell]]:
        for name, (rows, columns) in STEPS.items():
            row, column = cell[0] + rows, cell[1] + columns
            if game["wrap"]:
                row, column = row % game["height"], column % game["width"]
            if 0 <= row < game["height"] and 0 <= column < game["width"] and (row, column) not in blocked:
                yield name, (row, column)

    def room(start: Cell) -> int:
        """The free cells that can be reached, counted up to the snake's length."""
        seen, stack = {start}, [start]
        while stack and len(seen) < len(snake):
            fresh = {cell for _, cell in ways(stack.pop())} - seen
            seen |= fresh
            stack += fresh
        return min(len(seen), len(snake))

    def gap(one: int, other: int, side: int) -> int:
        return min(abs(one - other), side - abs(one - other)) if game["wrap"] else abs(one - other)

    def rank(way: Tuple[str, Cell]) -> Tuple[int, int]:
        (row, column), food = way[1], game["food"]
        return -room((row, column)), gap(row, food[0], game["height"]) + gap(column, food[1], game["width"])

    return min(ways(snake[0]), key=rank, default=("up", snake[0]))[0]


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)  # Without the flush, the answer never leaves.
