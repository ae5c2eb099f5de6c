"""A real Neo4j server for one folder, which needs no Docker, system Java or Maven."""

from gerograph.store.private_server.jars import ensure_jars
from gerograph.store.private_server.server import Address, PrivateServer

__all__ = ["Address", "PrivateServer", "ensure_jars"]
