"""The checker and the four kinds of problem. Import their names from `evalkit.exercises`."""
