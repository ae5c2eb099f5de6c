"""Rewrite jars.txt after a change of version: python -m gerograph.store.private_server.pin_jars

Walking Neo4j's dependencies takes hundreds of requests in a row, so it is done here, not by users.
"""

from concurrent.futures import ThreadPoolExecutor

import jgo
from jgo.maven import Artifact

from gerograph.store.private_server import jars


def _line(artifact: Artifact) -> str:
    path = artifact.resolve()
    parts = (artifact.groupId, artifact.artifactId, artifact.version, artifact.classifier)
    return f"{jars.sha256_of(path)} {path.stat().st_size} {':'.join(filter(None, parts))}\n"


def main() -> None:
    artifacts = jgo.resolve(f"org.neo4j:neo4j:{jars.NEO4J_VERSION}")
    browser = artifacts[0].context.project("org.neo4j.client", "neo4j-browser")
    artifacts.append(browser.at_version(jars.BROWSER_VERSION).artifact())
    with ThreadPoolExecutor(jars.PARALLEL_DOWNLOADS) as pool:
        lines = pool.map(_line, [each for each in artifacts if each.packaging == "jar"])
    header = "# SHA-256, bytes and Maven coordinate, in classpath order. Written by pin_jars.py.\n"
    jars.PINS.write_text(header + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
