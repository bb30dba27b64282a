"""The record that reading ends in: arrays that the metrics can take."""

from dataclasses import dataclass, field

import numpy as np

from evalkit.report.reading.dependence import Units


@dataclass(frozen=True, kw_only=True, eq=False)
class Predictions:
    """Checked data. Two classes are booleans, and more are places in `labels`.

    A model is one array. With class probabilities, it has a column for each of `labels`.
    """

    source: str
    task: str  # One of the request's TASKS, or "values", which has no truth.
    truth_name: str | None
    truth: np.ndarray
    models: dict[str, np.ndarray]
    dropped: int = 0
    empty_rows: int = 0
    scored: bool = False  # Whether models of classes give scores, and not labels.
    labels: list[str] = field(default_factory=list)
    class_columns: dict[str, dict[str, str]] = field(default_factory=dict)  # By model and label.
    positive: str | None = None
    threshold: float | None = None
    given_threshold: bool = False
    lower_is_better: bool = False
    query: np.ndarray | None = None
    k: int | None = None
    group: Units | None = None
    time: Units | None = None
    fold: Units | None = None
    repeating: list[Units] = field(default_factory=list)  # Unused columns of patients or the like.
    dated: list[tuple[str, np.ndarray]] = field(default_factory=list)  # Unused columns of dates.

    @property
    def n(self) -> int:
        """The rows that are scored."""
        return len(next(iter(self.models.values())))

    def is_probability(self, model: str) -> bool:
        return self.scored and 0 <= self.models[model].min() <= self.models[model].max() <= 1

    def calls(self, model: str) -> np.ndarray | None:
        """The predicted classes. The default threshold means nothing but for a probability."""
        output = self.models[model]
        if not self.scored:
            return output
        if output.ndim == 2:
            return output.argmax(axis=1)
        if self.given_threshold or self.is_probability(model):
            with np.errstate(over="ignore"):  # numpy compares in the scores' own precision.
                return output >= self.threshold
        return None
