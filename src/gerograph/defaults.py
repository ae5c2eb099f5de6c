"""Defaults that the command line and the Python API share."""

DEFAULT_WORKSPACE = "gerograph-workspace"
NOTABLE_FDR = 0.05
