"""Loads a user's program and talks to Tailchaser. The runner needs only the standard library of Python 3.9.

Each line from Tailchaser asks for a call, as `snake`, `checking` and `tracing` describe. Their `serve` is a generator
that is sent those lines, by `piped` on the desktop and by `embedded` in a browser.

Besides answers, the runner sends {"started": process}, {"imported": file}, {"loaded": null}, and {"busy": place} during
a long call. {"part": ...} is a part of an answer, and starts the call's clock again.
"""

from __future__ import annotations

import abc
import ast
import builtins
import importlib.util
import io
import json
import linecache
import os
import re
import reprlib
import sys
import traceback
from types import CodeType, FrameType, ModuleType
from typing import Any, Callable, Generator, NoReturn, Union

MAX_LETTERS = 1000
MAX_CALLS = 8
WATCH_SECONDS = 0.1

Service = Generator[None, bytes, None]
Words = Union[str, dict[str, object]]


def tr(message: str, /, **facts: object) -> Words:
    """One of our own messages as data, which Tailchaser translates. Each `{name}` in it stands for a fact."""
    return {"message": message, "facts": {k: v if isinstance(v, dict) else as_text(v) for k, v in facts.items()}}


def msgid(message: str) -> str:
    """Marks a message for translation."""
    return message


# Python's words for these are English, so a translation adds what they mean.
USUAL_ERRORS = {
    msgid("AttributeError: {text}"),
    msgid("IndentationError: {text}"),
    msgid("IndexError: {text}"),
    msgid("KeyError: {text}"),
    msgid("NameError: {text}"),
    msgid("SyntaxError: {text}"),
    msgid("TabError: {text}"),
    msgid("TypeError: {text}"),
    msgid("UnboundLocalError: {text}"),
}
# What a Chinese keyboard types in place of ASCII: the full-width forms, a wide space, and marks of its own.
LOOKALIKES = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
LOOKALIKES.update(zip("\u3000\u201c\u201d\u2018\u2019\u3002\u3001\u3010\u3011\u300a\u300b", " \"\"''.,[]<>"))


class Mistake(BaseException):
    """A fault of the program that our own words explain better than Python's. `except Exception` lets it pass."""

    def __init__(self, words: Words = "") -> None:
        self.words = words


class Unanswerable(Mistake):
    """It asks for input."""


class Program:
    """The user's file, and the places in it and its neighbours."""

    def __init__(self, path: str, source: bytes) -> None:
        self.path = path
        self.folder = os.path.dirname(path)
        self.source: bytes | str = source.decode("utf-16") if source[:2] in (b"\xff\xfe", b"\xfe\xff") else source
        self.libraries = tuple(folder + os.sep for folder in sys.path if not path.startswith(folder + os.sep))
        self.name = os.path.splitext(os.path.basename(path))[0]
        if "." in self.name or self.name in sys.modules or importlib.util.find_spec(self.name):
            self.name = "tailchaser_program"
        # After the standard library, so that one student's random.py does not break the rest of the class.
        packages = [index for index, folder in enumerate(sys.path) if folder.endswith("-packages")]
        sys.path.insert(min(packages, default=len(sys.path)), self.folder)
        sys.argv = [path]

    def compile(self, rewrite: Callable[[ast.Module], ast.Module] | None = None) -> CodeType:
        tree = ast.parse(self.source, self.path)
        # An error quotes the lines that ran, even if the file has been edited since.
        text = self.source if isinstance(self.source, str) else importlib.util.decode_source(self.source)
        linecache.cache[self.path] = (len(text), None, text.split("\n"), self.path)
        code: CodeType = compile(rewrite(tree) if rewrite else tree, self.path, "exec", dont_inherit=True)
        return code

    def run(self, code: CodeType, as_script: bool = False) -> ModuleType:
        """Runs its top level in a new module."""
        name = "__main__" if as_script else self.name
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = self.path
        exec(code, vars(module))
        return module

    def owns(self, file: str) -> bool:
        """Whether the user wrote this file. A virtual environment may lie in the same folder."""
        return file == self.path or (file.startswith(self.folder + os.sep) and not file.startswith(self.libraries))

    def imported(self) -> list[str]:
        files = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
        return [file for file in files if isinstance(file, str) and self.owns(file)]

    def place(self, file: str, line: int | None) -> Words:
        return tr("line {line} of {file}", line=line, file=os.path.relpath(file, self.folder))

    def innermost(self, frame: FrameType | None) -> Words | None:
        while frame and not self.owns(frame.f_code.co_filename):
            frame = frame.f_back
        return self.place(frame.f_code.co_filename, frame.f_lineno) if frame else None

    def calls(self, error: BaseException) -> list[traceback.FrameSummary]:
        """The user's own lines that led to an error, outermost first."""
        calls = [call for call in traceback.extract_tb(error.__traceback__) if self.owns(call.filename)]
        if isinstance(error, SyntaxError) and error.filename and self.owns(error.filename):
            calls.append(traceback.FrameSummary(error.filename, error.lineno or 1, "", line=error.text or ""))
        return calls[-MAX_CALLS:]

    def describe(self, error: BaseException) -> dict[str, object]:
        calls = self.calls(error)
        places = [self.place(call.filename, call.lineno) for call in calls]
        cause = located(places[-1], self.explain(error)) if places else self.explain(error)
        return {"cause": cause, "calls": [located(place, call.line or "") for place, call in zip(places, calls)]}

    def explain(self, error: BaseException) -> Words:
        if isinstance(error, Mistake):
            return error.words
        if isinstance(error, SystemExit):
            return tr("it called exit({code})", code="" if error.code is None else reprlib.repr(error.code))
        if isinstance(error, SyntaxError):
            return self.explain_syntax(error)
        # With the traceback, a newer Python adds its "Did you mean".
        words = as_text(next(traceback.TracebackException.from_exception(error).format_exception_only()).strip())
        if isinstance(error, ModuleNotFoundError) and sys.platform == "emscripten":
            return tr("{error} (the site has only Python's standard library)", error=words)
        if isinstance(error, ModuleNotFoundError):
            python = sys.executable
            return tr("{error} (it runs under {python}; --python EXE chooses another)", error=words, python=python)
        missing = error.filename if isinstance(error, FileNotFoundError) else None
        if isinstance(missing, str) and os.path.exists(os.path.join(self.folder, missing)):
            path = f"pathlib.Path(__file__).parent / {missing!r}"
            return tr("{error} (it runs in a scratch folder, so write {path})", error=words, path=path)
        return usual_error(words)

    def explain_syntax(self, error: SyntaxError) -> Words:
        code = re.search(r"invalid .*character.*U\+([0-9A-F]{4})\b", str(error.msg))
        plain = code and LOOKALIKES.get(chr(int(code[1], 16)))
        if plain:
            advice = msgid("SyntaxError: {text} (type {wanted} there, with the keyboard set to English)")
            return tr(advice, text=error.msg, wanted=repr(plain))
        if re.search("encoding declaration|'utf-8' codec", str(error.msg)):
            return tr("SyntaxError: {text} (the file is not UTF-8 text: save it as UTF-8)", text=error.msg)
        return usual_error(as_text(f"{type(error).__name__}: {error.msg}"))


class Runner(abc.ABC):
    """Answers Tailchaser. Whatever the program prints or reads goes elsewhere."""

    program: Program

    def __init__(self) -> None:
        self.calls = 0
        self.while_busy: Callable[[], None] = lambda: None
        self.told: tuple[int, Words] | None = None
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
        builtins.input = refuse_input

    @abc.abstractmethod
    def write(self, line: bytes) -> None:
        """Sends one whole line."""

    @abc.abstractmethod
    def halt(self) -> NoReturn:
        """Runs no more of the program, whatever it catches."""

    def send(self, **message: object) -> None:
        self.write(encode(message))

    def tell_place(self, frame: FrameType | None) -> None:
        """Tells where a long call is, since a program that is killed cannot."""
        place = self.program.innermost(frame)
        if place and self.told != (self.calls, place):
            self.told = (self.calls, place)
            self.send(busy=place)

    def tell_imports(self, error: BaseException | None = None) -> None:
        """Names the files in which an edit may change or mend the program."""
        at_fault = {call.filename for call in self.program.calls(error)} if error else set()
        for file in at_fault.union(self.program.imported()):
            self.send(imported=file)


def usual_error(words: str) -> Words:
    kind, _, text = words.partition(": ")
    return tr(kind + ": {text}", text=text) if text and kind + ": {text}" in USUAL_ERRORS else words


def located(place: Words, text: Words) -> Words:
    return tr("{place}: {text}", place=place, text=text)


def refuse_input(prompt: object = "", /) -> NoReturn:
    raise Unanswerable(tr("it asks for input(), but nobody can type to a program that Tailchaser runs"))


def encode(message: object) -> bytes:
    return json.dumps(message, separators=(",", ":"), default=as_json, allow_nan=False).encode() + b"\n"


def as_json(value: Any) -> object:
    """NumPy's arrays and numbers as they are, and any other object as its description."""
    return value.tolist() if hasattr(value, "tolist") else reprlib.repr(value)


def as_text(value: object) -> str:
    return str(value)[:MAX_LETTERS].encode(errors="replace").decode()
