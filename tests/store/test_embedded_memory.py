import pytest

from gerograph import GerographError


def test_a_graph_too_large_for_memory_gets_one_plain_message(world, monkeypatch):
    world.drop("paths")
    with monkeypatch.context() as small_machine:
        small_machine.setattr("gerograph.store.embedded.engine._BUFFER_BYTES", 1 << 20)
        with pytest.raises(GerographError, match="too large for this machine's memory"):
            world.features("go")
    assert world.features("go").shape[0] == 300
