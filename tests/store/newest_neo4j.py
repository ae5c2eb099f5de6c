"""A pytest plug-in that starts the tests' own servers on the newest Neo4j, with Cypher 25.

    pytest -p store.newest_neo4j tests/store/test_contract.py tests/store/test_neo4j.py

For another release, change VERSION and run `python tests/store/newest_neo4j.py` to pin its jars.
"""

from pathlib import Path

from gerograph.store.private_server import jars, settings, startup

VERSION = "2026.08.1"

jars.NEO4J_VERSION = VERSION
jars.PINS = Path(__file__).with_name("newest_jars.txt")
startup.MAIN_CLASS = "org.neo4j.server.Neo4jCommunity"
settings.DEFAULTS.update(
    {
        "server.fleet_discovery.enabled": "false",  # it would broadcast on the network
        "dbms.fleet_manager.enabled": "false",
        "db.query.default_language": "CYPHER_25",  # as in the neo4j.conf that Neo4j ships
    }
)

if __name__ == "__main__":
    from gerograph.store.private_server import pin_jars

    pin_jars.main()
