import re

import numpy as np
import pytest

from evalkit.labs import lesson12 as labs


def readings(lab):
    """The values and the decimals shown: at the start, each preset, and each control's ends."""
    canvas = lab.canvas()
    ends = [{name: x.stops()[end]} for name, x in lab.controls.items() for end in (0, -1)]
    for changes in [{}, *lab.presets.values(), *ends]:
        values = lab.values(**changes)
        yield values, [float(x) for x in re.findall(r"\d+\.\d+", canvas.read(values))]


def theory(degree, rows, noise):
    """Bias², variance, test error and training error of least squares on a fixed grid."""
    x = (np.arange(rows) + 0.5) / rows
    bias_squared = np.mean(
        (np.polynomial.Polynomial.fit(x, np.sin(7 * x), degree)(x) - np.sin(7 * x)) ** 2
    )
    variance, floor = noise**2 * (degree + 1) / rows, bias_squared + noise**2
    return bias_squared, variance, floor + variance, floor - variance


def near(expected):
    return pytest.approx(expected, rel=0.04, abs=0.003)


def test_dartboard():
    for values, (*parts, total, measured, margin) in readings(labs.dartboard):
        squares = [values[name] ** 2 for name in ("aim", "shake", "wobble")]
        assert [*parts, total] == pytest.approx([*squares, sum(squares)], abs=0.00051)
        assert abs(measured - total) <= 2 * margin + 0.01 and margin < 0.2


def test_polynomial_fits():
    for values, shown in readings(labs.polynomial_fits):
        bias_squared, variance, noise, total, test, _, training = shown
        expected = theory(values["degree"], values["rows"], values["noise"])
        assert (bias_squared, variance, test, training) == near(expected)
        assert (noise, total) == near((values["noise"] ** 2, expected[2]))


def test_learning_curves():
    for values, shown in readings(labs.learning_curves):
        for rows, (training, test, _, *parts) in [(20, shown[:5]), (200, shown[5:])]:
            assert (*parts, test, training) == near(theory(values["degree"], rows, values["noise"]))
