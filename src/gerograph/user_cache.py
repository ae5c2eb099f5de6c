"""Where downloads are kept, for all of a user's workspaces."""

import os
from pathlib import Path

import platformdirs


def user_cache() -> Path:
    """The cache folder, which may not exist yet. GEROGRAPH_CACHE overrides the platform's."""
    if chosen := os.environ.get("GEROGRAPH_CACHE"):
        return Path(chosen).expanduser().resolve()
    return platformdirs.user_cache_path("gerograph", appauthor=False)
