"""The layout of a server's folder."""

import shutil
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Home:
    folder: Path

    @property
    def data(self) -> Path:
        return self.folder / "data"

    @property
    def logs(self) -> Path:
        return self.folder / "logs"

    @property
    def run(self) -> Path:
        return self.folder / "run"

    @property
    def password_file(self) -> Path:
        return self.folder / "password"

    @property
    def unfinished_marker(self) -> Path:
        """Present while Neo4j creates an empty store, which it cannot finish after a kill."""
        return self.data / "unfinished"

    def has_data(self) -> bool:
        return not self.unfinished_marker.exists() and any(self.data.glob("databases/*/neostore*"))

    def clear_unfinished_store(self) -> None:
        if self.data.exists() and not self.has_data():
            # Moved first: a kill during removal must not leave the store without its marker.
            discarded = self.run / "discarded"
            shutil.rmtree(discarded, ignore_errors=True)
            shutil.rmtree(self.data.rename(discarded))
