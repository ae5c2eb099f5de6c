"""During a write, the explorer shows the old graph or the new one."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from fault_trials import alternate, load_network, train
from processes import start, was_killed

from gerograph import Workspace
from gerograph.web.server import create_app

OVERTAKEN = re.compile("changed while it was being read|has since been replaced")


@pytest.mark.parametrize("engine", ["embedded", "neo4j"])
@pytest.mark.parametrize(
    ("command", "page"), [(load_network, "/neighbourhood?name=G1"), (train, "/candidates.tsv")]
)
def test_the_explorer_shows_a_whole_state_or_asks_for_another_try(
    world, request, engine, command, page
):
    uri = request.getfixturevalue("neo4j_uri") if engine == "neo4j" else None
    with Workspace(world.path, neo4j=uri) as workspace:
        app, whole = create_app(workspace), []
        for side in (0, 1):
            command(workspace, side)
            whole.append(app.test_client().get(page).text)
        assert whole[0] != whole[1]
        writer = start(alternate, command, world.path, uri)

        def watch(_):
            seen = []
            while not seen or writer.is_alive():
                seen.append(app.test_client().get(page))
                time.sleep(0.1)
            return seen

        with ThreadPoolExecutor() as pool:
            answers = [answer for seen in pool.map(watch, range(2)) for answer in seen]
        assert not was_killed(writer)
        for answer in answers:
            assert (
                answer.text in whole if answer.status_code == 200 else OVERTAKEN.search(answer.text)
            )
        assert app.test_client().get(page).text == whole[1]
