"""Tell text that names categories from text that stands for numbers, dates or nothing."""

import re
import reprlib
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

_DIGITS = r"(?:\d[\d.,'’_\s]*|[.,]\d+)"
_NUMERAL = re.compile(rf"[-+−–($€£¥₹'\s]*{_DIGITS}(?:e[-+]?\d+)?[-%)$€£¥₹\s]*", re.IGNORECASE)
_WITH_UNIT = re.compile(rf"\s*[-+−]?{_DIGITS}([^\d]+[23]?)")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DATE = re.compile(
    rf"""\s*(?:[a-z]{{3,9}},?\s)?(?:
        \d{{1,4}}([-/.])\s?\d{{1,2}}\1\s?\d{{1,4}}(?:[T\s,].*)?       # 2024-01-05, 5/1/24 9:30
      | (?:1[89]|20)\d\d(?:[-/](?:0?[1-9]|1[0-2])|[-\s]?Q[1-4]|-?W\d\d)  # 2024-01, 2024Q1
      | (?:0?[1-9]|1[0-2])[-/](?:1[89]|20)\d\d                     # 01/2024
      | Q[1-4][-/\s]?(?:1[89]|20)\d\d                              # Q1 2024
      | \d{{4}}[年년]\s?\d{{1,2}}[月월].*                             # 2024年1月5日
      | \d{{1,4}}(?:st|nd|rd|th|\.)?[-/\s]?{_MONTH}(?:[-/,\s]*\d.*)?  # 5 Jan 2024
      | {_MONTH}[-/\s]?\d.*                                        # Jan 5, 2024
      | \d{{1,2}}:\d\d(?::[\d.]+)?\s?(?:[ap]m)?                     # 9:30 am
      | \d{{8}}T\d+Z?                                              # 20240105T0930
    )\s*""",
    re.IGNORECASE | re.VERBOSE,
)

FEW = 10  # So many doses such as "5 mg" may be categories. More are measurements.
AS_DATES = "Convert it to a number, for example (dates - dates.min()) / pd.Timedelta(days=1)."


def is_missing(value: Any) -> bool:
    """Say whether a cell is None, NaN, NaT or pd.NA, even as text, or is blank or a dot."""
    if isinstance(value, str):
        return value.strip() in ("", ".", "nan", "NaN", "NaT", "<NA>")
    if value is None or value is getattr(sys.modules.get("pandas"), "NA", None):
        return True
    return str(value != value) == "True"


def quote(value: Any) -> str:
    """Return a cell as a message shows it."""
    return reprlib.repr(str(value)) if isinstance(value, str) else str(value)


def refuse_disguised(counts: Mapping[Any, int], name: str, place: Callable[[Any], str]) -> None:
    """Refuse text that is mostly numerals or dates, given how often each value occurs."""

    def at(value: str) -> str:
        return f"{quote(value)},{place(value)}".rstrip(",")

    def most(chosen: list[Any]) -> bool:
        rows = sum(counts[value] for value in chosen)
        return 2 * len(chosen) > len(counts) or 2 * rows >= sum(counts.values())

    text = [value for value in counts if isinstance(value, str)]
    if not text:
        return
    dates = [value for value in text if _DATE.fullmatch(value)]
    if most(dates):
        raise ValueError(
            f"{name} has a date or time held as text, {at(dates[0])}. "
            f"Read it with pd.to_datetime. {AS_DATES}"
        )
    words = dict.fromkeys(value for value in text if not _NUMERAL.fullmatch(value))
    numerals = [value for value in counts if value not in words]
    if not words:
        raise ValueError(
            f"{name} has a number held as text, {at(text[0])}. Convert it "
            "with pd.to_numeric, after removing any separators and symbols. If such numerals are "
            'codes for categories, put a word before them: "code " + column.'
        )
    if most(numerals) or len(numerals) > FEW or len(text) < len(counts):
        word = next(iter(words))
        raise ValueError(
            f"{name} has text, {at(word)}, among numbers. Correct it, or make "
            'such words missing values with pd.to_numeric(..., errors="coerce"). If all the '
            'values are categories, put a word before them: "code " + column.astype(str).'
        )
    units = {word: match[1].strip() for word in words if (match := _WITH_UNIT.fullmatch(word))}
    for unit, count in Counter(units.values()).most_common(1):
        if count > FEW and 2 * count > len(counts):
            word = next(word for word in units if units[word] == unit)
            raise ValueError(
                f"{name} has a number held as text, {at(word)}. Remove the "
                f"unit {unit!r}, and convert it with pd.to_numeric."
            )
