"""Every run draws the same examples, opens no window and leaves no figure behind."""

import gc
import os
import sys
import tracemalloc

import matplotlib
import pytest
from hypothesis import HealthCheck, settings

matplotlib.use("Agg")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Set the environment that the workers and the lessons' kernels inherit."""
    for threads in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(threads, "1")  # There is a worker for each core already.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        # Every kernel would compile scipy and scikit-learn again. Keep the bytecode out of the way.
        os.environ["PYTHONPYCACHEPREFIX"] = str(config.rootpath / ".bytecode_cache")


def pytest_collection_finish():
    """Spare the garbage collector the tests and libraries: statsmodels runs it at every call."""
    gc.freeze()


def pytest_xdist_auto_num_workers(config):
    """The whole suite uses every core. Files named on the command line start sooner without."""
    return 0 if config.args_source == pytest.Config.ArgsSource.ARGS else None


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture
def peak_megabytes():
    """Call a function, and give its result and the most memory that it held at once."""

    def measure(function, *args, **kwargs):
        tracemalloc.start()
        try:
            return function(*args, **kwargs), tracemalloc.get_traced_memory()[1] / 1e6
        finally:
            tracemalloc.stop()

    return measure
