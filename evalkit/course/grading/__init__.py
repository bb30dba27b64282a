"""Mark a class with nbgrader. Only `cells`, `repair` and `submissions` import without it."""
