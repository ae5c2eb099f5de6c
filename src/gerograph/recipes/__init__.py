"""Recipes: TOML files that say what to load and what to train."""
