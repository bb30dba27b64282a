"""From an exercise's name and a variant to a question. Stored answers rely on every step."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from evalkit import _inputs
from evalkit.exercises.engine.choice import Choice
from evalkit.exercises.engine.problem import Problem
from evalkit.exercises.engine.question import Question
from evalkit.exercises.engine.running import quietly
from evalkit.exercises.engine.values import plain
from evalkit.undefined import collect_undefined

MOST_DRAWS = 200


class _Recorder(np.random.RandomState):
    """Random numbers, with a note of each. numpy has frozen this stream, and not Generator's."""

    _drawn: list[Any]

    def __getattribute__(self, name: str) -> Any:
        method = super().__getattribute__(name)
        if name.startswith("_"):
            return method

        def noted(*args: Any, **kwargs: Any) -> Any:
            before = len(self._drawn)
            result = method(*args, **kwargs)
            self._drawn[before:] = [plain(result)]  # In place of numpy's own calls on the way.
            return result

        return noted


@dataclass(frozen=True, repr=False)
class Exercise:
    """A family of questions. Call it with a variant, a whole number or a text, to get one."""

    make: Callable[[np.random.RandomState], Problem]

    @property
    def name(self) -> str:
        """The name by which lessons and assignments call this exercise. It never changes."""
        return self.make.__name__

    def __call__(self, variant: int | str = 0) -> Question:
        variant = variant if isinstance(variant, str) else _inputs.whole(variant, "variant")
        digest = hashlib.sha256(json.dumps([self.name, variant]).encode()).digest()
        rng = _Recorder(np.frombuffer(digest, dtype="<u4"))
        for _ in range(MOST_DRAWS):
            rng._drawn = []
            with collect_undefined():
                problem = self.make(rng)
            if isinstance(problem, Choice):
                order = rng.permutation(len(problem.kept_apart())).tolist()
                problem = replace(problem, order=order)
            with quietly():
                fair = problem.is_fair()
            if fair:
                return Question(name=self.name, problem=problem, variant=variant, drawn=rng._drawn)
        raise RuntimeError(f"{self.name} found no numbers that tell its mistakes from its answer.")

    def __repr__(self) -> str:
        return f"Exercise {self.name}. Call it, as in {self.name}(variant=1), to get a question."


def exercise(make: Callable[[np.random.RandomState], Problem]) -> Exercise:
    """Turn a function from random numbers to a problem into an `Exercise` of the same name."""
    return Exercise(make)
