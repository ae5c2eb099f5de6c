"""Neo4j's jars, fetched once. Neo4j is under the GPL, so the package holds only their checksums."""

import hashlib
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from gerograph.errors import GerographError
from gerograph.progress import progress
from gerograph.user_cache import user_cache

if TYPE_CHECKING:
    from jgo.maven import MavenContext

NEO4J_VERSION = "5.26.30"
BROWSER_VERSION = "5.24.0"
PINS = Path(__file__).with_name("jars.txt")
PARALLEL_DOWNLOADS = 16
ATTEMPTS = 3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Jar:
    sha256: str
    size: int
    coordinate: str  # group:artifact:version[:classifier]

    @property
    def filename(self) -> str:
        return self.coordinate.replace(":", "-") + ".jar"

    def is_in(self, folder: Path) -> bool:
        path = folder / self.filename
        return path.is_file() and path.stat().st_size == self.size


def pinned_jars() -> list[Jar]:
    lines = PINS.read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return [Jar(sha256, int(size), coordinate) for sha256, size, coordinate in rows]


def ensure_jars() -> list[Path]:
    """The server's classpath, downloaded into the user's cache if it is not there yet."""
    folder = user_cache() / f"neo4j-{NEO4J_VERSION}" / "jars"
    try:
        return fetch(pinned_jars(), folder)
    except OSError as error:
        raise GerographError(
            f"Neo4j cannot be saved in {folder}: {error}. Set GEROGRAPH_CACHE to another folder."
        ) from error


def fetch(jars: list[Jar], folder: Path, repository: str | None = None) -> list[Path]:
    """Put the jars in the folder, from Maven Central unless another repository is named."""
    if not all(jar.is_in(folder) for jar in jars):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if missing := [jar for jar in jars if not jar.is_in(folder)]:
                _download_all(missing, folder, repository)
    return [folder / jar.filename for jar in jars]


def _download_all(jars: list[Jar], folder: Path, repository: str | None) -> None:
    from jgo.maven import MavenContext

    size = sum(jar.size for jar in jars)
    log.info("Downloading Neo4j %s (%.0f MB, once) to %s", NEO4J_VERSION, size / 1e6, folder)
    # jgo writes in place and trusts any file that it finds, so it gets a scratch folder.
    scratch = folder.with_suffix(".partial")
    shutil.rmtree(scratch, ignore_errors=True)
    remotes = {"chosen": repository} if repository else None
    maven = MavenContext(repo_cache=scratch, remote_repos=remotes, timeout=30)
    pool = ThreadPoolExecutor(PARALLEL_DOWNLOADS)
    try:
        largest_first = sorted(jars, key=lambda jar: -jar.size)
        downloads = {pool.submit(_download, jar, maven, folder): jar for jar in largest_first}
        with progress("Downloading Neo4j", total=size) as advance:
            for download in as_completed(downloads):
                download.result()
                advance(downloads[download].size)
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(scratch, ignore_errors=True)


def _download(jar: Jar, maven: MavenContext, folder: Path) -> None:
    import requests

    group, name, version, *classifier = jar.coordinate.split(":")
    artifact = maven.project(group, name).at_version(version).artifact(*classifier)
    for _ in range(ATTEMPTS):
        try:
            path = artifact.resolve()
        except (requests.ConnectionError, requests.Timeout) as error:
            problem = f"Maven Central cannot be reached ({type(error).__name__}). Are you offline?"
        except requests.RequestException:
            problem = f"the download of {jar.coordinate} broke off."
        except RuntimeError:  # How jgo reports any status but 200.
            problem = f"Maven Central did not supply {jar.coordinate}."
        else:
            if sha256_of(path) == jar.sha256:
                path.replace(folder / jar.filename)
                return
            problem = f"{jar.coordinate} arrived with the wrong checksum, and was discarded."
        if artifact.cached_path:
            artifact.cached_path.unlink(missing_ok=True)
    raise GerographError(f"Neo4j has to be downloaded once, but {problem}")


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
