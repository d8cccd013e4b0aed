"""Numeric questions whose numbers are drawn from a seed."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from bookkit.marking import DegenerateError, Precision, noise, roundings
from bookkit.output import Output, markdown_bundle, required
from bookkit.questions import entry

PUBLIC_VERSIONS = 6
MOST_DRAWS = 1000


class Generator(np.random.Generator):
    """NumPy's generator, with a short way to pick numbers that suit a hand calculation."""

    for_page = False

    def pick(
        self,
        options: Iterable[Any],
        size: int | None = None,
        *,
        repeats: bool = False,
        page: Any = None,
    ) -> Any:
        """Return one option, or an array of ``size``. The page's own version gets ``page``."""
        pool = options if isinstance(options, Sequence) else list(options)
        pinned = self.for_page and page is not None
        if size is None:
            return page if pinned else pool[int(self.integers(len(pool)))]
        if pinned:
            return np.array(page)
        return np.array([pool[index] for index in self.choice(len(pool), size, replace=repeats)])


@dataclass(frozen=True)
class Question:
    """One version of a numeric question. docs/questions.md describes each field."""

    prompt: str
    _: KW_ONLY
    answer: float
    solution: str
    mistakes: Sequence[tuple[float, str]] = ()
    digits: int = 2
    unit: str = ""
    label: str = "Your answer"
    why: str = ""

    def content(self) -> dict[str, Any]:
        """Describe the question for the build, or raise ``DegenerateError``."""
        if isinstance(self.mistakes, dict):
            raise TypeError("give mistakes as a list of pairs, since a dict hides equal values")
        mistakes = [(value, _tidy("an explanation", why)) for value, why in self.mistakes]
        why = self.why and _tidy("why", self.why)
        field = entry(self.answer, why, mistakes, self.label, self.unit, Precision(self.digits))
        rounded = roundings(float(self.answer), self.digits)
        if len(rounded) > 1:
            raise DegenerateError(f"the answer {self.answer} lies halfway between two roundings")
        if rounded == {0} and abs(self.answer) > noise(0):
            raise DegenerateError(f"the answer {self.answer} rounds to zero")
        texts = {name: _tidy(name, getattr(self, name)) for name in ("prompt", "solution")}
        return field | texts


@dataclass(frozen=True)
class Seeded:
    """A question in all of its versions."""

    function: Callable[[Generator], Question | None]

    @cached_property
    def public(self) -> list[dict[str, Any]]:
        """The page's version, then those that a reader can ask for."""
        versions = [self._draw("page", [])]
        while len(versions) < PUBLIC_VERSIONS:
            versions.append(self._draw(f"public {len(versions)}", versions))
        return versions

    def private(self, seed: str) -> dict[str, Any]:
        """Return the version for a seed, which is not public and lacks the page's answer."""
        return self._draw(f"private {seed}", self.public, unlike=self.public[0]["cases"][0][0])

    def _draw(
        self, seed: str, taken: list[dict[str, Any]], unlike: float | None = None
    ) -> dict[str, Any]:
        name = self.function.__name__
        digest = hashlib.sha256(f"{name} {seed}".encode()).digest()
        rng = Generator(np.random.PCG64(int.from_bytes(digest)))
        rng.for_page = not taken
        for _ in range(MOST_DRAWS):
            try:
                # A division by zero is one more way for a draw to be degenerate.
                with np.errstate(divide="ignore", invalid="ignore"):
                    question = self.function(rng)
                if question is None:
                    raise DegenerateError("the function returned None")
                version = question.content()
                if any(version["prompt"] == other["prompt"] for other in taken):
                    raise DegenerateError("the prompt is that of another version")
                if unlike is not None:
                    Precision(question.digits).require_distinct([question.answer, unlike])
                return version
            except (DegenerateError, ZeroDivisionError) as error:
                reason = error
        which = "the page's version" if rng.for_page else "a new version"
        raise ValueError(f"{name} failed {MOST_DRAWS} times to give {which}. Last: {reason}")


def seeded(function: Callable[[Generator], Question | None]) -> Seeded:
    """Show the question that ``function`` makes from a random generator. Use it as a decorator."""
    from IPython.core.getipython import get_ipython

    question = Seeded(function)
    if get_ipython():
        first, *others = question.public
        plain = markdown_bundle(f"{first['prompt']}\n\n{first['plain']}")
        Output({**first, "name": function.__name__, "others": others}, [plain])._ipython_display_()
    return question


def listed(values: Iterable[Any]) -> str:
    """Write values as a sentence does.

    >>> listed([10, 14.5, 21.0])
    '10, 14.5 and 21'
    """
    *others, last = (value if isinstance(value, str) else _short(value) for value in values)
    return f"{', '.join(others)} and {last}" if others else last


def term(value: float) -> str:
    """Write a number so that it can follow a sign or take a power.

    >>> term(-3), term(2.5)
    ('(-3)', '2.5')
    """
    return f"({_short(value)})" if value < 0 else _short(value)


def _short(value: float) -> str:
    return f"{round(float(value), 10):z.12g}"


def _tidy(name: str, text: str) -> str:
    """Return text with no trace of floating point, and with true minus signs."""
    required(name, text)
    if re.search(r"\bnp\.\w+\(-?\d+[.)]", text) and "`" not in text:
        raise ValueError(f"{name} shows NumPy's own way to write a number. Use listed(): {text}")
    text = re.sub(r"\d+\.\d{11,}(e-\d+)?", lambda match: _short(float(match[0])), text.strip())
    return re.sub(r"(`.*?`)|(?<![^\s(\[|])-(?=\d)", lambda match: match[1] or "−", text)
