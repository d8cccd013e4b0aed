"""The one edge where a user's table becomes arrays, and results get their labels back."""

from estimation._tables.columns import Columns
from estimation._tables.data import Data, check_data, check_pair, check_table
from estimation._tables.explanations import explained
from estimation._tables.floats import (
    REAL_KINDS,
    as_array,
    as_count,
    as_number,
    as_positive,
    as_share,
    check_column,
    refuse_any,
)
from estimation._tables.gaps import check_points, drop_missing
from estimation._tables.labels import (
    Array,
    Column,
    Index,
    common_index,
    describe,
    index_of,
    labeled,
    locate,
    shaped_like,
    table,
    vector,
)

__all__ = [
    "REAL_KINDS",
    "Array",
    "Column",
    "Columns",
    "Data",
    "Index",
    "as_array",
    "as_count",
    "as_number",
    "as_positive",
    "as_share",
    "check_column",
    "check_data",
    "check_pair",
    "check_points",
    "check_table",
    "common_index",
    "describe",
    "drop_missing",
    "explained",
    "index_of",
    "labeled",
    "locate",
    "refuse_any",
    "shaped_like",
    "table",
    "vector",
]
