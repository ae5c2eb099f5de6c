"""Whatever happens to a command or to the files, a workspace is as it was or wholly updated."""

import itertools
import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from fault_trials import Trial, kill_at_random, load_genes, load_network, train
from graph_checks import answer, differences, projected
from processes import die_building, die_writing, load_lists, load_until, start, was_killed
from small_world import GENE_INFO_HEADER, gaf_row, gene_row, go, members, term, write

from gerograph import GerographError, Workspace, cypher
from gerograph.safe_files import replacing, scratch_beside
from gerograph.store.change import changing
from gerograph.store.embedded import build
from gerograph.store.engines import Engines
from gerograph.store.folder import Folder

GENES = [f"NCBIGene:{number}" for number in range(1, 301)]


def partners(path):
    with closing(Engines(Folder(path), None)) as engines, engines.graph() as graph:
        return answer(graph.engine, cypher.PARTNERS, {"genes": GENES, "network": "net"})


def files_in(path):
    return sorted(str(f.relative_to(path)) for f in path.rglob("*") if f.suffix != ".lbdb")


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


DAMAGE = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "changed": flip_a_bit,
}


def test_a_load_killed_at_any_step_leaves_the_old_graph_or_the_new(world, tmp_path):
    file = write(tmp_path / "net.tsv", "G1\tG2", "G2\tG3", "G3\tG4", "G4\tnothing")
    for name in ("gaf", "obo", "paths"):
        world.drop(name)
    before = partners(world.path)
    whole = Workspace(shutil.copytree(world.path, tmp_path / "whole"))
    whole.load("edges", file)
    after = partners(whole.path)
    outcomes = []
    for step in itertools.count():
        copy = shutil.copytree(world.path, tmp_path / f"killed-{step}")
        if not was_killed(start(load_until, step, copy, "edges", file)):
            break
        outcomes.append([before, after].index(partners(copy)))
        Workspace(copy).load("edges", file)
        assert partners(copy) == after
        assert not [*copy.glob(".draft*"), *copy.glob("*/.draft*")]
    assert outcomes == sorted(outcomes)
    assert min(outcomes.count(0), outcomes.count(1)) >= 5


def test_a_write_back_killed_at_random_moments(world):
    kill_at_random(Trial(world.path, train), random.Random(0), 2, in_write_back=True)


def test_killed_builds_do_not_pile_up(world):
    load_network(world, 0)
    world.drop("paths")
    for _ in range(3):
        assert was_killed(start(die_building, world.path))
        assert len(list(world.path.glob("engine/*.lbdb"))) == 2


def test_a_killed_writers_draft_goes_with_the_next_but_a_live_ones_stays(tmp_path):
    target = tmp_path / "a [1].txt"
    for _ in range(2):
        assert was_killed(start(die_writing, target))
        assert len([*tmp_path.iterdir()]) == 2
    with scratch_beside(target) as scratch, replacing(target) as draft:
        draft.write_text("whole")
        assert set(tmp_path.iterdir()) == {scratch, draft}
    assert list(tmp_path.iterdir()) == [target]


def test_a_write_that_fails_is_named_and_loses_nothing(world):
    trial = Trial(world.path, train)
    message = trial.attempt(largest_file=5_000)
    assert "File too large" in message
    assert str(world.path) in message
    assert ".draft" not in message
    assert not trial.outcome()
    trial.attempt(largest_file=500_000)  # like a quota, this strikes inside the embedded engine
    assert trial.outcome()
    trial.recover()


def test_a_build_stops_short_of_filling_the_disk(world, monkeypatch):
    before = set(world.path.glob("engine/*"))
    nearly_full = shutil.disk_usage(world.path)._replace(free=build._SPARE_BYTES + 100)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: nearly_full)
        with pytest.raises(GerographError, match=r"1 MB more room\. Every layer and run is safe"):
            load_genes(world, 1)
    assert set(world.path.glob("engine/*")) == before
    assert world.gene("G310")["gene"] == "NCBIGene:310"


def test_a_first_load_killed_at_any_step_can_be_repeated(tmp_path):
    file = write(tmp_path / "known.txt", 1, 2, 3)
    for step in range(5):
        assert was_killed(start(load_until, step, tmp_path / str(step), "genes", file))
        Workspace(tmp_path / str(step)).load("genes", file)
        assert members(Workspace(tmp_path / str(step)), "known") == {1, 2, 3}


def test_writers_at_once_lose_nothing_and_readers_see_whole_states(world, tmp_path):
    states = [set(range(1, 31)), set(range(31, 50)), set(range(50, 99))]
    jobs = []
    for writer in (1, 2):
        (folder := tmp_path / str(writer)).mkdir()
        names = [f"{writer}a", "known", f"{writer}b"]
        files = [write(folder / f"{name}.txt", *states[writer]) for name in names]
        jobs.append(start(load_lists, world.path, files))
    while any(job.is_alive() for job in jobs):
        assert members(world, "known") in states
    assert not any(map(was_killed, jobs))
    for writer, letter in itertools.product((1, 2), "ab"):
        assert members(world, f"{writer}{letter}") == states[writer]


def test_two_first_loads_at_once_make_one_workspace(tmp_path):
    files = [write(tmp_path / f"{name}.txt", 1, 2) for name in "ab"]
    assert not any(map(was_killed, [start(load_lists, tmp_path / "new", [f]) for f in files]))
    assert sorted(Workspace(tmp_path / "new").info()["name"]) == ["a", "b"]


def test_an_open_reader_keeps_its_state_when_the_workspace_moves_on(world, tmp_path):
    before = partners(world.path)
    with closing(Engines(Folder(world.path), None)) as engines, engines.graph() as graph:
        world.load("edges", write(tmp_path / "net.tsv", "G1\tG2", "G2\tG3"))
        assert partners(world.path) != before
        assert answer(graph.engine, cypher.PARTNERS, {"genes": GENES, "network": "net"}) == before


@pytest.mark.parametrize(
    ("format", "content"),
    [("edges", b"\x1f\x8b\x08\x00cut off"), ("gaf", b"G1\tG2\n"), ("edges", b"no\tsuch\nx\ty\n")],
)
def test_a_refused_file_leaves_no_trace(world, tmp_path, format, content):
    (file := tmp_path / "net.tsv").write_bytes(content)
    before = files_in(world.path), (world.path / "manifest.json").read_bytes()
    with pytest.raises(GerographError):
        world.load(format, file)
    assert (files_in(world.path), (world.path / "manifest.json").read_bytes()) == before


def test_a_change_on_trial_is_seen_by_nobody_else_and_is_taken_back_if_it_fails(world):
    folder, before = Folder(world.path), partners(world.path)

    def fail_without_the_network():
        with changing(folder) as change:
            change.remove(change.manifest.find("net").key)
            with change.on_trial():
                assert "net" not in [layer.name for layer in folder.manifest().layers]
                assert Folder(world.path).manifest() == change.before  # as after a kill
                with ThreadPoolExecutor() as pool:
                    assert pool.submit(folder.manifest).result() == change.before
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_without_the_network()
    shutil.rmtree(folder.engine)
    assert partners(world.path) == before


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["*.lbdb", "current.json"])
def test_a_damaged_engine_is_rebuilt(world, pattern, damage):
    before = partners(world.path)
    DAMAGE[damage](*world.path.glob(f"engine/{pattern}"))
    assert partners(world.path) == before


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["*.parquet", "*.json"])
def test_damaged_resolved_tables_are_made_again(world, pattern, damage):
    before = projected(world.path)
    for path in world.path.glob(f"resolved/{pattern}"):
        DAMAGE[damage](path)
    assert not differences(projected(world.path), before)


def test_a_cache_record_that_is_still_json_is_checked_too(world):
    before = projected(world.path)
    for path in world.path.glob("resolved/*.json"):
        path.write_text(path.read_text().replace("WITHIN", "WITHIM"))
    assert not differences(projected(world.path), before)


def test_a_deleted_list_of_unmapped_rows_is_made_again(world, tmp_path):
    world.load("genes", write(tmp_path / "hits.txt", "G1", "G2", "G3", "NOTHING1"))
    (report,) = world.path.glob("resolved/*.tsv")
    report.unlink()
    assert str(report) in set(world.info()["unmapped_file"])
    assert "NOTHING1" in report.read_text()


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_layers_are_named_and_can_be_loaded_again_or_dropped(world, damage):
    folder, before = Folder(world.path), partners(world.path)
    for name in ("net", "paths", "known"):
        for table in folder.manifest().find(name).tables.values():
            DAMAGE[damage](folder.layers.path(table))
    shutil.rmtree(folder.resolved.folder)
    shutil.rmtree(folder.engine)
    with pytest.raises(GerographError, match=r"human/(known|net|paths) is damaged.*Load it again"):
        partners(world.path)
    world.drop("known")
    world.load("edges", world.path.parent / "net.tsv")
    world.drop("paths")
    assert partners(world.path) == before


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff\xfe", b'{"format_version": 1}'])
def test_a_damaged_manifest_is_named_and_no_layer_is_deleted(world, content):
    (world.path / "manifest.json").write_bytes(content)
    before = files_in(world.path)
    with pytest.raises(GerographError, match=r"manifest\.json is damaged"):
        world.load("edges", world.path.parent / "net.tsv")
    assert files_in(world.path) == before


def test_a_layer_replaced_under_a_reader_is_not_called_damaged(world):
    folder = Folder(world.path)
    layer = folder.manifest().find("net")
    (folder.layers.folder / ".ipynb_checkpoints").mkdir()  # which tidying up must pass by
    world.drop("net")
    with pytest.raises(GerographError, match="replaced or dropped while it was being read"):
        folder.table(layer, next(iter(layer.tables)))


@pytest.mark.parametrize(
    "record", [{"format_version": 99}, {"format_version": 1, "layers": [{"kind": "to come"}]}]
)
def test_a_newer_format_is_refused(world, record):
    (world.path / "manifest.json").write_text(json.dumps(record))
    with pytest.raises(GerographError, match="Upgrade"):
        world.info()


def test_a_copy_is_independent_and_a_moved_workspace_works(world, tmp_path):
    before = partners(world.path)
    copy = Workspace(shutil.copytree(world.path, tmp_path / "copy"))
    copy.load("edges", write(tmp_path / "net.tsv", "G1\tG2", "G2\tG3"))
    assert partners(copy.path) != before
    assert partners(world.path.rename(tmp_path / "a 'new' plâce")) == before


def test_newer_genes_and_terms_give_the_same_graph_in_any_order(tmp_path):
    def genes(name, *rows):
        return "gene-info", write(tmp_path / name, GENE_INFO_HEADER, *(gene_row(*r) for r in rows))

    def ontology(name, *terms):
        return "obo", write(tmp_path / name, "format-version: 1.2", term(1, "root"), *terms)

    steady = [(n, f"G{n}") for n in range(1, 6)]
    below_root = f"is_a: {go(1)}"
    old_genes = genes("old", *steady, (6, "MOVED"), (7, "GONE"), (8, "RENAMED"))
    new_genes = genes("new", *steady, (9, "MOVED"), (8, "G8", "RENAMED"), (10, "FRESH"))
    old_go = ontology("old.obo", term(2, "two", below_root), term(3, "three", f"is_a: {go(2)}"))
    new_go = ontology("new.obo", term(4, "four", below_root, f"alt_id: {go(2)}"), term(3, "three"))
    symbols = ["G1", "G2", "G3", "G4", "G5", "MOVED", "GONE", "RENAMED", "FRESH"]
    rows = [gaf_row(symbol, go(2 + place % 2)) for place, symbol in enumerate(symbols)]
    data = [
        ("gaf", write(tmp_path / "a.gaf", "!gaf-version: 2.2", *rows)),
        ("edges", write(tmp_path / "net.tsv", *(f"G1\t{symbol}" for symbol in symbols[1:]))),
        ("genes", write(tmp_path / "known.txt", *symbols)),
    ]
    orders = [
        [new_genes, new_go, *data],
        [old_genes, old_go, *data, new_genes, new_go],
        [old_go, old_genes, data[2], new_go, data[0], new_genes, data[1]],
        [old_genes, *reversed(data), new_genes, old_go, new_go],
    ]
    found = []
    for number, order in enumerate(orders):
        workspace = Workspace(tmp_path / str(number))
        for place, (format, file) in enumerate(order):
            workspace.load(format, file)
            if place == 4:  # so that there is an engine to go stale
                partners(workspace.path)
        counts = {layer.name: (layer.kept, layer.dropped) for layer in workspace.layers()}
        found.append((projected(workspace.path), partners(workspace.path), counts))
        assert members(workspace, "known") == {1, 2, 3, 4, 5, 8, 9, 10}
    assert all(each == found[0] for each in found)
