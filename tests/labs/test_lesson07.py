import math

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.stats import norm
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

from evalkit.data.forecasts import random_days
from evalkit.labs import lesson07 as labs


def settings(lab):
    """The start, every preset, and both ends of every control."""
    ends = [{name: c.stops()[end]} for name, c in lab.controls.items() for end in (0, -1)]
    return [lab.values(**changes) for changes in [{}, *lab.presets.values(), *ends]]


def warped(p, boldness, lean=0):
    wet, dry = p**boldness * math.exp(lean), (1 - p) ** boldness
    return wet / (wet + dry)


def ece(rain, scores, n_bins):
    bins = np.minimum((scores * n_bins).astype(int), n_bins - 1)
    return sum(abs((rain - scores)[bins == b].sum()) for b in range(n_bins)) / len(rain)


def test_honest_forecast():
    canvas = labs.honest_forecast.canvas()
    for values in settings(labs.honest_forecast):
        s, q = values["forecast"], values["chance"]
        log = f"{-q * math.log(s) - (1 - q) * math.log(1 - s):.3f}" if 0 < s < 1 else "infinite"
        yours, best = canvas.read(values).splitlines()
        absolute, brier = (float(part.split()[-1]) for part in yours.split(", ")[:2])
        assert absolute == pytest.approx(q * (1 - s) + (1 - q) * s, abs=0.00051)
        assert brier == pytest.approx((s - q) ** 2 + q * (1 - q), abs=0.00051)
        assert yours.endswith(f"log loss {log}.")
        assert f"{round(q)} for absolute error, {q} for Brier score, {q} for log loss" in best


def test_absolute_error_has_no_favourite_at_even_chances():
    assert "anything for absolute error" in labs.honest_forecast.read(chance=0.5)


def test_warp_scores():
    canvas, rain = labs.warp_scores.canvas(), labs.RAIN
    for values in settings(labs.warp_scores):
        s = warped(labs.CHANCE, **values)
        assert canvas.read(values).endswith(
            f"at {warped(0.8, **values):.3f}.\nAUC {roc_auc_score(rain, labs.CHANCE):.3f}, "
            f"Brier score {brier_score_loss(rain, s):.3f}, log loss {log_loss(rain, s):.3f}, "
            f"ECE {ece(rain, s, 10):.3f}."
        )


def test_every_warp_is_worse_than_the_truth():
    def penalties(s):
        brier = np.mean((s - labs.RAIN) ** 2)
        return np.array([brier, -np.log(abs(1 - labs.RAIN - s)).mean(), ece(labs.RAIN, s, 10)])

    for boldness in labs.warp_scores.controls["boldness"].stops():
        for lean in labs.warp_scores.controls["lean"].stops():
            worse = penalties(warped(labs.CHANCE, boldness, lean)) > penalties(labs.CHANCE)
            assert worse.all() or (boldness, lean) == (1, 0)


def test_calibration_bins():
    def gap(z, boldness):
        p = 1 / (1 + math.exp(-1.5 * z))
        return abs(warped(p, boldness) - p) * norm.pdf(z)

    canvas = labs.calibration_bins.canvas()
    for values in settings(labs.calibration_bins):
        boldness = 3 if values["forecaster"] == "overconfident" else 1
        samples = (random_days(values["days"], rng=i) for i in range(1, 21))
        eces = [ece(rain, warped(p, boldness), values["n_bins"]) for rain, p in samples]
        reading = canvas.read(values)
        assert f"ECE is {eces[values['sample'] - 1]:.3f}," in reading
        assert f"samples is {np.mean(eces):.3f}." in reading
        assert f"error is {2 * quad(gap, 0, 8, args=(boldness,))[0]:.3f}." in reading
