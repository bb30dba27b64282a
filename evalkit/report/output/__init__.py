"""From a `Findings` record to text, JSON, HTML, LaTeX and figures."""
