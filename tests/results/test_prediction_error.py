"""The expected squared error of a prediction is noise + bias² + variance.

The prediction is the largest of two training values, which is neither linear nor unbiased. Every
training sample is paired with every value of the fresh noise, in exact fractions.
"""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st
from results.exact import exact, mean, numbers, variance

populations = st.lists(numbers, min_size=1, max_size=4).map(exact)


@given(population=populations, noise=populations, mu=numbers)
def test_prediction_error(population, noise, mu):
    noise = noise - mean(noise)
    predictions = exact([max(sample) for sample in product(population, repeat=2)])
    error = mean([(mu + epsilon - y_hat) ** 2 for epsilon, y_hat in product(noise, predictions)])
    assert error == variance(noise) + (mean(predictions) - mu) ** 2 + variance(predictions)
