"""What goes in neo4j.conf."""

from collections.abc import Mapping
from pathlib import Path

import psutil

from gerograph.store.private_server.ports import LOOPBACK, Ports

DEFAULTS = {
    "server.default_listen_address": LOOPBACK,
    "server.default_advertised_address": LOOPBACK,
    "server.bolt.enabled": "true",
    "server.http.enabled": "true",
    "server.https.enabled": "false",
    "dbms.security.auth_enabled": "true",
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    # Unset, LOAD CSV could read any of the user's files.
    "server.directories.import": "import",
    # Filled on demand. Unset, it may grow to half of the machine's memory.
    "server.memory.pagecache.size": "1g",
    # The logs serve only for recovery, and would otherwise be most of the folder.
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.tx_log.rotation.size": "32m",
    # Little to replay after a kill.
    "db.checkpoint.interval.time": "5s",
    # Two idle waits that stretch a clean stop from under a second to eleven.
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
    "internal.db.transaction.shutdown_terminated_transaction_wait_timeout": "0s",
    # Browser sends its queries over Bolt, so HTTP need only serve its page.
    "server.http_enabled_modules": "BROWSER",
}


def default_heap() -> str:
    """A ceiling, not a reservation: a quarter of the memory, between 512 MB and 2 GB."""
    quarter = psutil.virtual_memory().total // 4 // 2**20
    return f"{min(max(quarter, 512), 2048)}m"


def network_settings(ports: Ports) -> dict[str, str]:
    bolt, http = f"{LOOPBACK}:{ports.bolt}", f"{LOOPBACK}:{ports.http}"
    return {
        "server.bolt.listen_address": bolt,
        "server.bolt.advertised_address": bolt,
        "server.http.listen_address": http,
        "server.http.advertised_address": http,
        # Browser contacts analytics hosts even with telemetry off; this stops it.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
            f"connect-src 'self' ws://{bolt}; frame-ancestors 'none'"
        ),
    }


def write_settings(folder: Path, settings: Mapping[str, str]) -> None:
    folder.mkdir(exist_ok=True)
    # The file is read as Java properties, where a backslash escapes.
    lines = [f"{key}={value}\n".replace("\\", "\\\\") for key, value in settings.items()]
    header = "# Rewritten at every start.\n"
    (folder / "neo4j.conf").write_text(header + "".join(lines), encoding="utf-8")
