"""A rule's expected squared loss is the conditional mean's, plus its squared distance from that."""

from hypothesis import given
from results.exact import exact, minimizers, risk, squared, vectors
from results.forecasts import with_features


@given(population=with_features, rule=vectors(3))
def test_conditional_mean(population, rule):
    y = exact([value for _, value in population])
    groups = [exact([value for k, value in population if k == x]) for x, _ in population]
    means = exact([sum(group) / len(group) for group in groups])
    guesses = exact([rule[x] for x, _ in population])
    assert risk(squared, y, guesses) == risk(squared, y, means) + risk(squared, means, guesses)
    assert [minimizers(squared, group) for group in groups] == [(mu, mu) for mu in means]
