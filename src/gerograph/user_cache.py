"""Where downloads are kept, for all of a user's workspaces."""

import os
from pathlib import Path

import platformdirs

from gerograph.user_paths import user_path


def user_cache() -> Path:
    """The cache folder, which may not exist yet. GEROGRAPH_CACHE overrides the platform's."""
    if chosen := os.environ.get("GEROGRAPH_CACHE"):
        return user_path(chosen).resolve()
    return platformdirs.user_cache_path("gerograph", appauthor=False)
