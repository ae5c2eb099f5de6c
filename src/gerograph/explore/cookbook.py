from collections.abc import Mapping
from typing import Any

from gerograph.store.folder import Folder


def prepared(folder: Folder, text: str, parameters: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    return text, dict(parameters)
