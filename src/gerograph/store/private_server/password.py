"""The server's generated password."""

import hashlib
import os
import secrets
import shutil
from pathlib import Path

from gerograph.store.private_server.home import Home

USERNAME = "neo4j"
HASH_ROUNDS = 1024


def read_password(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip()


def ensure_password(home: Home) -> str:
    path = home.password_file
    if not path.exists() or not read_password(path):
        # A copy made by another user lacks the file. The system database holds the account with
        # the lost password and none of the graph, so let Neo4j create it afresh.
        for folder in home.data.glob("*/system"):
            shutil.rmtree(folder)
        _write_private(path, secrets.token_hex(16))
    path.chmod(0o600)  # Copying or unpacking the folder may have widened it.
    return read_password(path)


def set_initial_password(data_folder: Path, password: str) -> None:
    """Write what `neo4j-admin dbms set-initial-password` would.

    That tool costs a start of Java, and takes the password on its command line.
    """
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    path = data_folder / "dbms" / "auth.ini"
    path.parent.mkdir(parents=True, exist_ok=True)
    _write_private(path, f"{USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{HASH_ROUNDS}:")


def _write_private(path: Path, line: str) -> None:
    path.unlink(missing_ok=True)
    with open(path, "x", encoding="utf-8", opener=lambda p, f: os.open(p, f, 0o600)) as file:
        file.write(line + "\n")
