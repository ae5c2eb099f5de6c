"""One run: labels and features, through folds, to scores and a run layer."""
