"""Documents: the after-action report, and the sheets to print and cut out."""
