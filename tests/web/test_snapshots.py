import gc

from dataset_world import load

from gerograph.store.folder import Folder
from gerograph.web.server import create_app
from gerograph.web.snapshots import Snapshots

BUSY = "Another command is at work"


def test_pages_show_the_last_whole_state_while_another_command_holds_the_workspace(world):
    client = create_app(world).test_client()
    before = client.get("/neighbourhood?name=G1").json
    load(world, "edges", "G1\tG300", name="net")
    world.gene_set("known")  # so the files of the earlier state are gone
    with Folder(world.path).locked():
        assert client.get("/neighbourhood?name=G1").json == before
        assert BUSY in client.get("/gene?name=G1").text
    after = client.get("/neighbourhood?name=G1").json
    assert [gene["symbol"] for gene in after["genes"]] == ["G1", "G300"]
    with Folder(world.path).locked():
        assert BUSY not in client.get("/gene?name=G1").text


def test_a_snapshot_lasts_just_as_long_as_its_readers(world):
    abandoned = world.path / "cache" / "explorer" / "killed"
    abandoned.mkdir(parents=True)
    snapshots = Snapshots(world)
    earlier = snapshots.current()
    load(world, "genes", "G7", name="known")
    assert snapshots.current().gene_set("known")["symbol"].tolist() == ["G7"]
    assert len(earlier.gene_set("known")) == 30
    del earlier
    gc.collect()
    assert list(abandoned.parent.iterdir()) == [snapshots.current().path]
