"""What a model answers when no feature tells any two training rows apart."""

from collections.abc import Callable

from scipy import special

from gerograph.ml.columns import filled, medians
from gerograph.ml.fitting import Examples, Fit
from gerograph.ml.recoded import RecodedFit


def or_flat(fit: Callable[[Examples], Fit]) -> Callable[[Examples], Fit]:
    """Libraries refuse such rows. Given the base rate, a run says that it found nothing."""

    def guarded(examples: Examples) -> Fit:
        typical = medians(examples.matrix)
        matrix = filled(examples.matrix, typical)
        if matrix.nnz and (matrix.max(axis=0) != matrix.min(axis=0)).nnz:
            return fit(examples)
        base_rate = float(special.logit(examples.positive.mean()))
        return RecodedFit(lambda rows: filled(rows, typical), 0 * typical, base_rate)

    return guarded
