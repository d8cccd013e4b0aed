"""The results that stand in for a Series and a DataFrame where pandas is not installed."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Self

import numpy as np


class NamedArray(np.ndarray[Any, Any]):
    """An array of coefficients, which takes ``theta["intercept"]`` as well as ``theta[0]``."""

    names: tuple[Hashable, ...] = ()

    def __new__(cls, values: Any, names: Sequence[Hashable]) -> Self:
        array = np.asarray(values).view(cls)
        array.names = tuple(names)
        return array

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            key = {name: j for j, name in enumerate(self.names)}[key]
        return np.asarray(self)[key]

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else np.asarray(array)

    def __reduce__(self) -> tuple[Any, ...]:
        return NamedArray, (np.asarray(self), self.names)

    def __deepcopy__(self, memo: Any = None) -> Self:
        return type(self)(np.array(self), self.names)

    __copy__ = __deepcopy__

    def __repr__(self) -> str:
        return repr(np.asarray(self))


class Table(dict[Any, Any]):
    """A dict of columns, which prints as a table."""

    def __init__(self, columns: Mapping[Any, Any], rows: Any = None) -> None:
        self.rows = rows
        for name, values in columns.items():
            self[name] = np.asarray(values) if rows is None else NamedArray(values, rows)

    def __repr__(self) -> str:
        text = [[str(name), *map(_shown, values)] for name, values in self.items()]
        if self.rows is not None:
            text.insert(0, ["", *map(str, self.rows)])
        aligned = [[cell.rjust(max(map(len, cells))) for cell in cells] for cells in text]
        return "\n".join(map("  ".join, zip(*aligned, strict=True)))


def _shown(cell: Any) -> str:
    return cell if isinstance(cell, str) else f"{cell:.7g}"
