"""How often 95% intervals hold the truth, and how wide they are, beside SciPy and statsmodels."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from scipy import optimize, stats

from benchmarks.tables import table
from estimation import (
    Absolute,
    Expectile,
    Huber,
    LogLoss,
    Loss,
    Quantile,
    Squared,
    bootstrap,
    fit_constant,
    fit_linear,
)
from estimation._tables import Array

SAMPLES = 1000
NORMAL, EXPONENTIAL, LOGNORMAL = stats.norm(), stats.expon(), stats.lognorm(1)
NAMES = {NORMAL: "normal", EXPONENTIAL: "exponential", LOGNORMAL: "lognormal"}
CELLS = "Each cell is the coverage, and then the median width."


@dataclass(frozen=True)
class Sample:
    y: Array
    truth: float
    x: Array | None = None
    groups: Any = None


Method = Callable[[Sample], Any]


def run() -> Iterator[str]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # A peer's failure shows in its coverage.
        yield _constants()
        yield _slopes()
        yield _predictions()


def _row(
    case: str, draw: Callable[[Any], Sample], methods: Mapping[str, Method | None]
) -> list[str]:
    rng = np.random.default_rng(0)
    samples = [draw(rng) for _ in range(SAMPLES)]
    truths, cells = np.array([sample.truth for sample in samples]), [case]
    for method in methods.values():
        if method is None:
            cells.append("")
            continue
        low, high = np.array([method(sample) for sample in samples], dtype=float).T
        width = np.nanmedian(high - low)
        covered = np.mean((low <= truths) & (truths <= high))
        shown = f"{covered:.1%}, {width:.2f}".replace("inf", "∞")
        cells.append("no interval" if np.isnan(width) else shown)
    return cells


def _target(population: Any, loss: Loss) -> float:
    """Return the constant with the least expected loss."""
    if loss.quantile_level is not None:
        return float(population.ppf(float(loss.quantile_level)))
    values = population.ppf((np.arange(10**6) + 0.5) / 10**6)
    return float(optimize.brentq(lambda t: loss.slope(values - t).mean(), -5, 5))


def _summary(loss: Loss, s: Sample) -> Any:
    fit = partial(fit_constant) if s.x is None else partial(fit_linear, s.x)
    return fit(s.y, loss, groups=s.groups).summary().iloc[-1][["low", "high"]]


def _statsmodels(loss: Loss, s: Sample, **options: Any) -> Any:
    X = np.ones((len(s.y), 1)) if s.x is None else sm.add_constant(s.x)
    if s.groups is not None:
        options = {"cov_type": "cluster", "cov_kwds": {"groups": s.groups}}
    if loss.quantile_level is not None:
        return sm.QuantReg(s.y, X).fit(float(loss.quantile_level)).conf_int()[-1]
    model = {
        Squared: sm.OLS,
        Huber: sm.RLM,
        LogLoss: partial(sm.GLM, family=sm.families.Binomial()),
    }
    return model[type(loss)](s.y, X).fit(**options).conf_int()[-1]


def _scipy(loss: Loss, s: Sample) -> Any:
    q = loss.quantile_level
    statistic = np.mean if q is None else partial(np.quantile, q=float(q))
    return stats.bootstrap((s.y,), statistic, rng=0).confidence_interval


def _constant(population: Any, n: int, truth: float, rng: Any) -> Sample:
    return Sample(population.rvs(n, random_state=rng), truth)


def _grouped(count: int, rng: Any) -> Sample:
    """Groups of 5 to 30 rows, which share half of their variance, in x and in y."""
    groups = np.repeat(np.arange(count), rng.integers(5, 31, count))
    x, y = rng.normal(size=(2, count))[:, groups] + rng.normal(size=(2, len(groups)))
    return Sample(y, 0, x, groups)


def _constants() -> str:
    rows = []
    for name, loss, population, n in [
        ("Mean", Squared(), NORMAL, 5),
        ("Mean", Squared(), EXPONENTIAL, 15),
        ("Mean", Squared(), EXPONENTIAL, 25),
        ("Mean", Squared(), LOGNORMAL, 25),
        ("Mean", Squared(), LOGNORMAL, 100),
        ("Median", Absolute(), EXPONENTIAL, 25),
        ("0.95-quantile", Quantile(0.95), EXPONENTIAL, 27),
        ("0.99-quantile", Quantile(0.99), EXPONENTIAL, 50),
        ("0.9-quantile", Quantile(0.9), EXPONENTIAL, 100),
        ("Huber, α = 1", Huber(1), LOGNORMAL, 25),
        ("0.9-expectile", Expectile(0.9), EXPONENTIAL, 25),
    ]:
        has_peers = type(loss) not in (Huber, Expectile)  # RLM has another target on skewed data.
        methods: dict[str, Method | None] = {
            "`summary()`": partial(_summary, loss),
            "`bootstrap`": partial(lambda loss, s: bootstrap(s.y, loss).interval(), loss),
            "SciPy's BCa": partial(_scipy, loss) if has_peers else None,
            "statsmodels": partial(_statsmodels, loss) if has_peers else None,
        }
        draw = partial(_constant, population, n, _target(population, loss))
        rows.append(_row(f"{name}, {NAMES[population]}, {n} rows", draw, methods))
    return table("Constants", ["Case", *methods], rows, CELLS)


def _fanning(population: Any, n: int, slope: float, rng: Any) -> Sample:
    x = rng.exponential(size=n)
    return Sample(1 + x * population.rvs(n, random_state=rng), slope, x)


def _outcomes(n: int, rng: Any) -> Sample:
    x = rng.normal(size=n)
    return Sample((rng.logistic(size=n) < x).astype(float), 1, x)


def _slopes() -> str:
    cases: list[tuple[str, Loss, Callable[[Any], Sample]]] = []
    for loss, population, n in [
        (Squared(), NORMAL, 25),
        (Squared(), NORMAL, 100),
        (Squared(), EXPONENTIAL, 25),
        (Absolute(), NORMAL, 25),
        (Absolute(), EXPONENTIAL, 100),
        (Quantile(0.9), NORMAL, 25),
        (Quantile(0.9), EXPONENTIAL, 25),
        (Huber(1), NORMAL, 25),
        (Expectile(0.9), NORMAL, 25),
    ]:
        draw: Callable[[Any], Sample] = partial(_fanning, population, n, _target(population, loss))
        cases.append((f"{NAMES[population]} errors, {n} rows", loss, draw))
    cases += [
        ("100 rows", LogLoss(), partial(_outcomes, 100)),
        ("5 groups", Squared(), partial(_grouped, 5)),
        ("20 groups", Squared(), partial(_grouped, 20)),
    ]
    rows = []
    for case, loss, draw in cases:
        squared = loss == Squared()
        methods: dict[str, Method | None] = {
            "`summary()`": partial(_summary, loss),
            "`bootstrap`": _bootstrap_slope if squared else None,
            "statsmodels": None if type(loss) is Expectile else partial(_statsmodels, loss),
            "its HC3": partial(_statsmodels, loss, cov_type="HC3")
            if squared and "rows" in case
            else None,
        }
        rows.append(_row(f"{loss.name[0].upper()}{loss.name[1:]}, {case}", draw, methods))
    note = "x is exponential and the errors are in proportion to it, except in the last three rows."
    return table("Slopes", ["Case", *methods], rows, f"{CELLS} {note}")


def _bootstrap_slope(s: Sample) -> Any:
    return [end.iloc[-1] for end in bootstrap(s.y, X=s.x, groups=s.groups).interval()]


def _with_a_new_row(population: Any, n: int, growth: float, at: float | None, rng: Any) -> Sample:
    x = np.append(rng.random(n), rng.random() if at is None else at)
    y = x + (1 + growth * x) * (population.rvs(n + 1, random_state=rng) - population.mean())
    return Sample(y[:-1], y[-1], x)


def _predicted(loss: Loss, s: Any) -> Any:
    return fit_linear(s.x[:-1], s.y, loss).prediction_interval(s.x[-1:], level=0.9).iloc[0, :2]


def _predicted_by_statsmodels(s: Any) -> Any:
    X = sm.add_constant(s.x)
    return sm.OLS(s.y, X[:-1]).fit().get_prediction(X[-1:]).conf_int(obs=True, alpha=0.1)[0]


def _predictions() -> str:
    methods: dict[str, Method | None] = {
        "Squared loss": partial(_predicted, Squared()),
        "Absolute loss": partial(_predicted, Absolute()),
        "statsmodels": _predicted_by_statsmodels,
    }
    rows = [
        _row(case, partial(_with_a_new_row, population, n, growth, at), methods)
        for case, population, n, growth, at in [
            ("Normal errors, 30 rows", NORMAL, 30, 0, None),
            ("Lognormal errors, 30 rows", LOGNORMAL, 30, 0, None),
            ("Lognormal errors, 200 rows", LOGNORMAL, 200, 0, None),
            ("Errors that grow tenfold with x, 200 rows", NORMAL, 200, 9, None),
            ("The same, at the greatest x", NORMAL, 200, 9, 1),
        ]
    ]
    return table("Prediction intervals, at 90%", ["Case", *methods], rows, CELLS)
