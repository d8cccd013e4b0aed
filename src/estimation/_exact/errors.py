"""Why a fit can fail. Columns are given by their positions in θ, where the intercept is first."""


class TooFewRows(ValueError):
    """There are fewer rows than coefficients."""

    def __init__(self, rows: int, coefficients: int) -> None:
        super().__init__(rows, coefficients)
        self.rows, self.coefficients = rows, coefficients


class Collinear(ValueError):
    """Up to rounding, a column is a combination of others before it.

    ``constant`` is the intercept or the first constant column, if the design has one.
    """

    def __init__(self, column: int, others: list[int], constant: int | None) -> None:
        super().__init__(column, others, constant)
        self.column, self.others, self.constant = column, others, constant


class NoMinimum(ValueError):
    """The average loss falls forever, without a bound or toward one that it never reaches."""

    def __str__(self) -> str:
        return (
            "The average loss has no minimum: it keeps falling as the predictions move away. "
            "Check the loss's sign, and that it penalizes errors in both directions. If it scores "
            "two classes, look for columns that separate them."
        )


class Separated(NoMinimum):
    """Some columns, with the intercept's help, put no row on the wrong side (``separation``).

    The separation is ``complete`` if no row need lie on the boundary. The intercept is listed
    only if it does the job alone, because every y is the same.
    """

    def __init__(self, columns: list[int], complete: bool) -> None:
        super().__init__(columns, complete)
        self.columns, self.complete = columns, complete


class Undefined(ValueError):
    """The loss is not a finite number where the search needs it to be."""

    def __str__(self) -> str:
        return (
            f"The loss is NaN or infinite {self.args[0]}, so no minimum can be given. Check it for "
            "a log or root of a negative number and for a division by zero, or rescale y if it "
            "overflows."
        )


class Unresolved(ValueError):
    """Rounding hides the minimum."""

    def __str__(self) -> str:
        return (
            "The data spans too many orders of magnitude to find the minimum in float64. Look in "
            "X, y and any weights for extreme values, such as a code for missing data, and drop "
            "their rows. With collinear columns, a larger ridge may help."
        )
