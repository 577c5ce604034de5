"""The Poisson mean of a root, without the cost of importing SciPy."""

import numpy as np

from playhand.core.arrays import Floats


def mean_root(means: Floats, offsets: Floats) -> Floats:
    """The mean of sqrt(count + offset), for Poisson counts.

    The root is sqrt(x) = 1 + ∫ (exp(-t) - exp(-tx)) t^-1.5 dt / 2√π, and exp(-tx) has a mean in
    closed form.
    """
    t = np.exp(np.arange(-24.0, 5.0, 0.75))
    powers = np.exp(np.outer(means, np.expm1(-t)) - np.outer(offsets, t))
    return np.asarray(1 + (np.exp(-t) - powers) @ t**-0.5 * 0.75 / (2 * np.sqrt(np.pi)))
