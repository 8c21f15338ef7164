"""Conditional logit (McFadden, 1974): the chance that each candidate is the one chosen in its group."""

from __future__ import annotations

import numpy as np

_STEPS = 25


def chances(
    features: np.ndarray, groups: np.ndarray, weights: np.ndarray, offset: np.ndarray | float = 0
) -> np.ndarray:
    """The softmax of the candidates' weighted features and `offset` within each group. `groups` is sorted.

    >>> chances(np.array([[0.0], [1.0], [5.0]]), np.array([7, 7, 8]), np.log([3.0])).round(2)
    array([0.25, 0.75, 1.  ])
    """
    starts, group = np.unique(groups, return_index=True, return_inverse=True)[1:]
    scores = np.einsum("ij,j->i", features, weights) + offset
    odds = np.exp(scores - np.maximum.reduceat(scores, starts)[group])
    shares: np.ndarray = odds / np.add.reduceat(odds, starts)[group]
    return shares


def fit(
    features: np.ndarray,
    groups: np.ndarray,
    chosen: np.ndarray,
    prior: np.ndarray,
    strength: float,
    offset: np.ndarray | float = 0,
) -> np.ndarray:
    """The likeliest weights under a Gaussian prior of this mean and precision, by Newton's method.

    With few examples the result stays near `prior`; with many, the examples decide. Every group has at
    least one `chosen` candidate.
    """
    starts, group = np.unique(groups, return_index=True, return_inverse=True)[1:]
    features = features.astype(np.float64)
    target = chosen / np.add.reduceat(chosen.astype(float), starts)[group]
    weights = prior.astype(np.float64)
    for _ in range(_STEPS):
        shares = chances(features, groups, weights, offset)
        means = np.add.reduceat(features * shares[:, None], starts)
        gradient = features.T @ (shares - target) + strength * (weights - prior)
        curvature = (features.T * shares) @ features - means.T @ means + strength * np.eye(len(prior))
        step = np.linalg.solve(curvature, gradient)
        weights -= step / max(1, np.abs(step).max())  # A full step from far away can overshoot.
        if np.abs(step).max() < 1e-8:
            break
    return weights.round(4)
