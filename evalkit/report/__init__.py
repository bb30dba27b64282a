"""A report on the user's own predictions. It composes evalkit's metrics, tests and plots.

request -> reading (`Predictions`) -> analysis (`Findings`) -> output (`Report`)
"""

from evalkit.report.building import make_report
from evalkit.report.output.document import Report

__all__ = ["Report", "make_report"]
