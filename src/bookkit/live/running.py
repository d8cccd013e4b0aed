"""Runs the reader's code in the page's worker, and reports what it does as data."""

import ast
import builtins
import io
import json
import linecache
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict
from typing import Any, NoReturn

from bookkit.live import files, sketch
from bookkit.live.checking import Verdict, check
from bookkit.live.errors import own_traceback
from bookkit.live.isolation import isolated
from bookkit.live.names import names_in

FILENAME = "<your code>"
MOST_CHARACTERS = 20_000
MOST_SKETCHES = 12
ELSEWHERE = (
    "The page has numpy and estimation alone, so load a data set with as_frame=False and plot "
    "with bookkit's draw. For more, use the chapter's notebook."
)

Send = Callable[[str], object]


def _no_keyboard(*_: object) -> NoReturn:
    raise RuntimeError("code here cannot ask for anything. Write values in it, and print them.")


NO_KEYBOARD = {"input": _no_keyboard, "breakpoint": _no_keyboard}


class Screen(io.TextIOBase):
    """Sends output to the page as it comes, up to a limit."""

    def __init__(self, send: Send) -> None:
        self.send = send
        self.room = MOST_CHARACTERS
        self.sketches = 0

    def show(self, kind: str, **content: Any) -> None:
        """Send one message."""
        self.send(json.dumps({"kind": kind, **content}))

    def write(self, text: str) -> int:
        """Send text, while there is room."""
        if text and self.room >= 0:
            self.show("text", text=text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                self.show("note", text=f"Only the first {MOST_CHARACTERS:,} characters are shown.")
        return len(text)

    def draw(self, content: dict[str, Any]) -> None:
        """Send a sketch, while there is room."""
        self.sketches += 1
        if self.sketches > MOST_SKETCHES:
            raise ValueError(f"one run can draw at most {MOST_SKETCHES} pictures")
        self.show("sketch", box=content["box"], shapes=content["shapes"], alt=content["alt"])


def run(request: str, send: Send, file: memoryview | None = None) -> None:
    """Run a request's ``code`` in a namespace of its own.

    An exercise's request has its ``checker``. A cell's has the chapter's ``statements``, and in
    ``needs`` the numbers of those that make each earlier name.
    """
    asked, screen = json.loads(request), Screen(send)
    namespace: dict[str, Any] = {"__name__": "__main__"}
    code = asked["code"]
    linecache.cache[FILENAME] = (len(code), None, code.splitlines(keepends=True), FILENAME)
    verdict = Verdict(False, "Your code stopped with an error before it could be checked.")
    try:
        with isolated():
            tree = ast.parse(code, FILENAME)
            vars(builtins).update(NO_KEYBOARD)
            files.chosen = None if file is None else bytes(file)
            sketch.show = lambda content: None
            with redirect_stdout(io.StringIO()):
                for statement in _earlier(tree, asked):
                    exec(statement, namespace)
            sketch.show = screen.draw
            with redirect_stdout(screen), redirect_stderr(screen):
                _execute(tree, namespace)
        if checker := asked.get("checker"):
            with isolated():
                vars(builtins).update(NO_KEYBOARD)
                sketch.show = screen.draw
                verdict = check(namespace.get(json.loads(checker)["name"]), checker)
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError):
            error.__notes__ = [ELSEWHERE]
        screen.show("error", text=own_traceback(error, FILENAME))
    finally:
        namespace.clear()  # A function and its globals hold each other, and any huge array too.
    if "checker" in asked:
        screen.show("verdict", **asdict(verdict))


def _earlier(tree: ast.Module, asked: dict[str, Any]) -> list[str]:
    needs = asked.get("needs", {})
    numbers = {number for name in names_in(tree)[0] for number in needs.get(name, ())}
    return [asked["statements"][str(number)] for number in sorted(numbers)]


def _execute(tree: ast.Module, namespace: dict[str, Any]) -> None:
    """Run code, and print the value of its last line as a notebook does."""
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, FILENAME, "exec"), namespace)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), FILENAME, "eval"), namespace)
        if value is not None:
            print(repr(value))
