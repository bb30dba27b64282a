import numpy as np
import pytest

from evalkit.labs.lesson00 import judges_rules
from tests.labs.plotted import bars, drawings


@pytest.mark.parametrize(
    ("changes", "reading"),
    [
        ({}, "The Dart wins, with 0.90 × 9 + 0.10 × 2 = 8.30."),
        (judges_rules.presets["Distance only"], "The Dart wins, with 1.00 × 9 + 0.00 × 2 = 9.00."),
        (
            judges_rules.presets["Half and half"],
            "All-rounder wins, with 0.50 × 7 + 0.50 × 6 = 6.50.",
        ),
        (judges_rules.presets["Airtime only"], "The Glider wins, with 0.00 × 3 + 1.00 × 9 = 9.00."),
    ],
)
def test_the_weight_picks_the_winner(changes, reading):
    assert judges_rules.read(**changes).endswith(reading)


def test_each_bar_is_its_two_weighted_marks():
    for values, _, (_, ax) in drawings(judges_rules):
        w = values["airtime"]
        distance, airtime = np.array([9, 7, 3]) * (1 - w), np.array([2, 6, 9]) * w
        assert bars(ax, 0)[0] == pytest.approx(airtime + distance / 2)
        assert bars(ax, 1)[0] == pytest.approx(airtime / 2)
