"""Telling scikit-learn's callbacks how a long fit is going."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Self

from sklearn.base import BaseEstimator
from sklearn.callback import CallbackContext


@dataclass(frozen=True)
class FitTask:
    """A fit, or one step of it. The estimator has scikit-learn's ``CallbackSupportMixin``."""

    context: CallbackContext
    estimator: BaseEstimator
    X: Any
    y: Any

    def begin(self) -> Self:
        self.context.call_on_fit_task_begin(estimator=self.estimator, X=self.X, y=self.y)
        return self

    def begin_step(self, name: str) -> Self:
        return replace(self, context=self.context.subcontext(name)).begin()

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """Run a step after which the fit can neither stop nor be scored."""
        step = self.begin_step(name)
        yield
        step.end()

    def end(self, lacking: Callable[[], dict[str, Any]] | None = None) -> bool:
        """Tell whether a callback asks to stop.

        ``lacking`` gives the attributes with which the estimator could predict as it is now. It is
        called only for callbacks that score. Without it, they pass over this task.
        """
        return self.context.call_on_fit_task_end(
            estimator=self.estimator, X=self.X, y=self.y, reconstruction_attributes=lacking
        )

    def end_fitted(self) -> None:
        self.end(lacking=dict)
