"""Models, folds and metrics. Arrays in and out: it knows no graph."""
