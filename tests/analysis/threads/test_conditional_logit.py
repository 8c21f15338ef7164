import numpy as np
import pytest

from graphkit.analysis.threads import conditional_logit


def choices(cases, weights):
    """Features, groups and choices of a random utility model, which a conditional logit describes exactly."""
    random = np.random.default_rng(0)
    features = random.normal(size=(cases, 4, len(weights)))
    utility = features @ weights + random.gumbel(size=(cases, 4))
    chosen = utility == utility.max(axis=1, keepdims=True)
    return features.reshape(-1, len(weights)), np.repeat(np.arange(cases), 4), chosen.ravel()


def test_known_weights_are_recovered():
    fitted = conditional_logit.fit(*choices(3_000, [1.5, -0.5]), np.zeros(2), 0.1)
    assert fitted == pytest.approx([1.5, -0.5], abs=0.1)


def test_a_few_cases_hardly_move_a_firm_prior():
    fitted = conditional_logit.fit(*choices(5, [1.5, -0.5]), np.array([-1.0, 1.0]), 100)
    assert fitted == pytest.approx([-1, 1], abs=0.15)
