"""From a file or a DataFrame to checked columns: a `Predictions` record."""
