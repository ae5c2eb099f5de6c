"""LadybugDB, for built-in queries only. Its files are a cache that is never changed in place."""
