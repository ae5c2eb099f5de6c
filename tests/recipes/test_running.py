import shutil

import pytest
from filelock import FileLock
from small_world import members, write

from gerograph import GerographError, Workspace
from gerograph.recipes import running


def step(title, **fields):
    return "\n".join([f"[[{title}]]", *(f"{key} = {value!r}" for key, value in fields.items())])


def genes(folder, name, numbers):
    write(folder / f"{name}.txt", *(f"G{n}" for n in numbers))
    return step("load", format="genes", file=f"{name}.txt")


def union(name, *sets):
    return step("sets", operation="union", sets=list(sets), name=name)


def train(labels, **fields):
    return step("train", labels=labels, folds=2, repeats=1, **fields)


def names(workspace):
    return {layer.name for layer in workspace.layers()}


def record(workspace):
    tables = {path.name for path in (workspace.path / "layers").iterdir()}
    return (workspace.path / "manifest.json").read_text(), tables


@pytest.fixture
def folder(world):
    return world.path.parent


@pytest.fixture
def work(monkeypatch):
    """The files that were read and the labels that were trained on."""
    done, load, fit = [], running.load_file, running.train
    monkeypatch.setattr(running, "load_file", lambda *a: done.append(a[2].name) or load(*a))
    monkeypatch.setattr(running, "train", lambda *a: done.append(a[1].labels) or fit(*a))
    return done


def test_only_what_changed_is_redone(world, folder, work, publisher):
    loads = [genes(folder, "a", range(1, 15)), genes(folder, "b", range(15, 30))]
    recipe = write(folder / "r.toml", *loads, union("ab", "a", "b"), train("a"), train("ab"))
    assert [run.name for run in world.run(recipe).runs] == ["a", "ab"]
    assert work == ["a.txt", "b.txt", "a", "ab"]
    before = record(world)
    assert [layer.name for layer in world.run(recipe).layers] == ["a", "b", "ab"]
    assert record(world) == before

    genes(folder, "b", range(15, 40))
    world.run(recipe)
    assert work[4:] == ["b.txt", "ab"]
    assert members(world, "ab") == set(range(1, 40))
    assert not any(layer.stale for layer in world.layers())
    assert publisher.asked == []


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        (step("load", format="genes", file="absent.txt"), "absent.txt"),
        (step("load", format="obo", file="a.txt"), "not in the format"),
        (step("load", format="genes", download="cellage"), "'cellage' could not be fetched"),
        (step("load", format="genes", file="known.txt", name="a"), "twice"),
        (union("u", "a", "nothing"), "no gene set 'nothing'"),
        (train("a") + "\n" + train("few"), "Too few genes"),
        (train("a") + "\n" + train("known", name="a"), "twice"),
    ],
    ids=["no file", "format", "download", "same layer", "sets", "train", "same run"],
)
def test_a_failing_step_leaves_the_workspace_as_it_was(world, folder, last, cause):
    world.run(write(folder / "r.toml", genes(folder, "a", range(1, 20))))
    before = record(world)
    loads = genes(folder, "a", range(5, 30)), genes(folder, "few", [1, 2])
    with pytest.raises(GerographError, match=cause):
        world.run(write(folder / "r.toml", *loads, last))
    assert record(world) == before
    assert members(world, "a") == set(range(1, 20))


def test_a_dropped_step_takes_its_layer_along(world, folder):
    before, a, b = names(world), genes(folder, "a", range(1, 20)), genes(folder, "b", [40])
    world.run(write(folder / "r.toml", a, b, union("ab", "a", "b"), train("ab")))
    with pytest.raises(GerographError, match="no gene set 'ab'"):
        world.run(write(folder / "r.toml", a, b, union("more", "ab", "known")))
    world.run(write(folder / "r.toml", a))
    assert names(world) == before | {"a"}


def test_recipes_with_one_file_name_keep_their_own_layers(world, folder):
    for name in "ab":
        (folder / name).mkdir()
        world.run(write(folder / name / "r.toml", genes(folder / name, name, [1, 2])))
    assert {"a", "b"} <= names(world)


def test_a_project_can_be_moved(world, folder, tmp_path):
    a, b = genes(folder, "a", [1]), genes(folder, "b", [2])
    world.run(write(folder / "r.toml", a, b))
    moved = shutil.copytree(folder, tmp_path / "moved")
    with Workspace(moved / "workspace") as copy:
        copy.run(write(moved / "r.toml", a))
        assert "b" not in names(copy)


def test_a_shared_layer_stays_until_no_recipe_has_it(world, folder):
    shared, own = genes(folder, "shared", [1]), [genes(folder, name, [2]) for name in "ab"]
    for number in (0, 1):
        world.run(write(folder / f"{number}.toml", shared, own[number]))
    for number in (0, 1):
        assert "shared" in names(world)
        world.run(write(folder / f"{number}.toml", own[number]))
    assert "shared" not in names(world)


def test_what_a_user_loaded_stays_theirs(world, folder):
    a, b = genes(folder, "a", [1]), genes(folder, "b", [2])
    world.run(write(folder / "r.toml", a, b, step("load", format="genes", file="known.txt")))
    world.load("genes", folder / "known.txt", name="b")
    with pytest.raises(GerographError, match="human/b, loaded by hand"):
        world.run(write(folder / "r.toml", 'may_replace = "recipes"', a, b))
    world.run(write(folder / "r.toml", a))
    assert members(world, "b") == members(world, "known") == set(range(1, 31))


def test_a_damaged_layer_is_loaded_again(world, folder):
    _, tables = record(world)
    world.run(recipe := write(folder / "r.toml", genes(folder, "a", [1, 2])))
    for name in record(world)[1] - tables:
        (world.path / "layers" / name).write_bytes(b"")
    world.run(recipe)
    assert all(path.stat().st_size for path in (world.path / "layers").iterdir())


def test_downloads_come_before_the_lock_and_carry_their_terms(world, folder, publisher, work):
    def if_unlocked(handler):
        with FileLock(world.path / "lock", timeout=0):
            handler.reply(b"G1\nG2\n", {})

    publisher.offer("hits", "v1.txt", if_unlocked, fields='licence = "CC0"\npublisher = "Lab"')
    publisher.offer("tested", "all.txt", b"G1\nG2\nG3\n", fields="restricted = true")
    load = step("load", format="genes", download="hits") + '\nbackground = {download = "tested"}'
    recipe = write(folder / "r.toml", load)
    with pytest.raises(GerographError, match="gerograph fetch tested"):
        world.run(recipe)
    world.fetch("tested")
    for _ in range(2):
        layers = {layer.name: layer for layer in world.run(recipe).layers}
    hits = layers.pop("hits")
    assert (hits.kept, hits.source, hits.licence, hits.restricted) == (2, "Lab", "CC0", True)
    assert [layer.kept for layer in layers.values()] == [3]
    assert (publisher.asked, work) == (["v1.txt", "all.txt"], ["v1.txt"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('note = "x"', "has no"),
        ('[load]\nformat = "obo"', "two brackets"),
        (step("load", format="obo"), "either a file or a download"),
        (step("load", format="obo", file="a", download="go"), "either a file or a download"),
        (step("load", format="obo", download="goo"), "number 1.*Did you mean 'go'"),
        (step("load", format="string", file="a") + "\nmapping = {file = 'b'}", "write mapping"),
        (step("sets", operation="union", sets=["a", "b"]), "'name' is needed"),
        (step("train", labels="a", fold=3), "Did you mean 'folds'"),
    ],
)
def test_a_bad_recipe_is_refused_before_anything_is_done(workspace, tmp_path, text, cause):
    with pytest.raises(GerographError, match=f"r.toml.*{cause}"):
        workspace.run(write(tmp_path / "r.toml", text))
    assert not workspace.path.exists()
