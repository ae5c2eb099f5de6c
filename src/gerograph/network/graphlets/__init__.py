"""Graphlet orbit counts, in one graph and in a series of snapshots."""
