"""From checked columns to numbers, verdicts and cautions: a `Findings` record."""
