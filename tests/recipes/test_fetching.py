import gzip
import hashlib
import io
import socket
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from gerograph import GerographError
from gerograph.loaders.formats import FORMATS
from gerograph.recipes.fetching import fetch
from gerograph.recipes.recipe import BUILT_IN, read_recipe
from gerograph.recipes.sources import read_sources

BODY = b"".join(b"G%d\n" % n for n in range(2000))
PAGE = b"<!DOCTYPE html>\n<html><body>Moved</body></html>\n"


def zipped():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("a.txt", BODY)
        archive.writestr("b.txt", BODY)
    return stream.getvalue()


def tarred():
    stream, member = io.BytesIO(), tarfile.TarInfo("a.txt")
    member.size = len(BODY)
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(BODY))
    return stream.getvalue()


def breaks_off(handler):
    handler.reply(BODY[:99], {"Content-Length": len(BODY)})


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "cache" / "downloads" / "mine"


def test_a_file_is_downloaded_once_unless_refreshed(publisher):
    publisher.offer("mine", "a.txt", BODY, b"new\n")
    [first], [second] = fetch(["mine"]), fetch(["mine"])
    assert (first.status, second.status) == ("downloaded", "cached")
    assert second.path.read_bytes() == BODY
    assert second.sha256 == hashlib.sha256(BODY).hexdigest()
    assert fetch(["mine"], refresh=True)[0].path.read_bytes() == b"new\n"
    assert publisher.asked == ["a.txt"] * 2


@pytest.mark.parametrize(("file", "body"), [("a.zip", zipped()), ("a.tar.gz", tarred())], ids=len)
def test_archives_are_kept_as_they_come(publisher, file, body):
    publisher.offer("mine", file, body)
    assert fetch(["mine"])[0].path.read_bytes() == body


@pytest.mark.parametrize("file", ["a.txt.gz", "a.txt"])
def test_a_gzip_encoded_reply_fits_its_name(publisher, file):
    packed = gzip.compress(BODY)
    publisher.offer("mine", file, lambda h: h.reply(packed, {"Content-Encoding": "gzip"}))
    assert fetch(["mine"])[0].path.read_bytes() == (packed if file.endswith(".gz") else BODY)


BAD_REPLIES = {
    "page": ("a.txt", PAGE, "", "web page"),
    "page as gz": ("a.gz", PAGE, "", "web page"),
    "page as zip": ("a.zip", PAGE, "", "web page"),
    "empty": ("a.txt", b"", "", "empty"),
    "short": ("a.txt", breaks_off, "", "broke off"),
    "short, no length": ("a.txt", lambda h: h.reply(BODY[:-2], {}), "", "broke off"),
    "cut gz": ("a.gz", gzip.compress(BODY)[:-20], "", "cut off"),
    "cut zip": ("a.zip", zipped()[:-200], "", "cut off"),
    "cut tar": ("a.tar.gz", tarred()[:-500], "", "cut off"),
    "damaged zip": ("a.zip", zipped().replace(b"G77", b"G78"), "", "damaged"),
    "apology": ("a.txt", b"Try later\n", "least_bytes = 1000", "only 10 bytes"),
    "checksum": ("a.txt", BODY, f'sha256 = "{"0" * 64}"', "checksum"),
    "missing": ("a.txt", 404, "", "404"),
    "down": ("a.txt", 503, "", "503"),
}


@pytest.mark.parametrize("case", BAD_REPLIES)
def test_a_bad_reply_never_enters_the_cache(publisher, folder, case):
    file, reply, fields, cause = BAD_REPLIES[case]
    publisher.offer("mine", file, reply, fields=fields)
    with pytest.raises(GerographError, match=f"(?s)'mine'.*{file}: .*{cause}") as error:
        fetch(["mine"])
    assert f"by hand in {folder}\n" in str(error.value)
    assert {path.name for path in folder.rglob("*")} <= {".lock"}


def test_only_passing_faults_are_retried(publisher):
    publisher.offer("gone", "gone.txt", 404)
    publisher.offer("mine", "a.txt", 503, breaks_off, BODY)
    with pytest.raises(GerographError, match="'gone'"):
        fetch(["gone", "mine"])
    assert publisher.asked == ["gone.txt", "a.txt", "a.txt", "a.txt"]
    assert fetch(["mine"])[0].path.read_bytes() == BODY


@pytest.mark.parametrize("starts", [False, True])
def test_a_silent_server_times_out(publisher, starts):
    done = threading.Event()
    publisher.offer("mine", "a.txt", lambda h: (starts and breaks_off(h), done.wait(30)))
    with pytest.raises(GerographError, match="stalled" if starts else r"within 0\.2 s"):
        fetch(["mine"], timeout=0.2, retries=0)
    done.set()


def test_addresses_are_tried_in_turn(publisher):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        dead = f"http://127.0.0.1:{not_listening.getsockname()[1]}/a.txt"
        publisher.table.write_text(f'[mine]\nurl = ["{dead}", "{publisher.url}/b.txt"]')
        with pytest.raises(GerographError, match=r"(?s)Are you offline.*404"):
            fetch(["mine"])
        publisher.replies["b.txt"] = [BODY]
        assert [fetch(["mine"])[0].status for _ in range(2)] == ["downloaded", "cached"]


def test_a_failed_refresh_keeps_the_old_file(publisher):
    publisher.offer("mine", "a.txt", BODY, PAGE)
    fetch(["mine"])
    with pytest.raises(GerographError, match="web page"):
        fetch(["mine"], refresh=True)
    assert fetch(["mine"])[0].path.read_bytes() == BODY


def test_a_damaged_download_or_a_new_address_is_fetched_again(publisher):
    publisher.offer("mine", "a.txt", BODY)
    old = fetch(["mine"])[0].path
    old.write_bytes(BODY[:50])
    assert fetch(["mine"])[0].path.read_bytes() == BODY
    publisher.offer("mine", "b.txt", b"moved\n")
    assert fetch(["mine"])[0].path.read_bytes() == b"moved\n"
    assert not old.exists()


def test_what_a_killed_download_left_is_not_used(publisher, folder):
    (folder / ".partial").mkdir(parents=True)
    (folder / ".partial" / "a.txt").write_bytes(BODY[:50])
    publisher.offer("mine", "a.txt", BODY)
    assert fetch(["mine"])[0].path.read_bytes() == BODY
    assert not (folder / ".partial").exists()


def test_concurrent_fetches_download_once(publisher):
    publisher.offer("mine", "a.txt", BODY)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(fetch, [["mine"]] * 4))
    assert [x.path.read_bytes() for [x] in found] == [BODY] * 4
    assert publisher.asked == ["a.txt"]


def test_a_file_put_by_hand_is_checked_used_and_never_replaced(publisher, folder):
    publisher.offer("mine", "a.txt.gz", 403, fields='release = "2"')
    with pytest.raises(GerographError, match="403"):
        fetch(["mine"])
    (folder / "a (1).txt").write_bytes(PAGE)
    with pytest.raises(GerographError, match=r"a \(1\).txt: this is a web page"):
        fetch(["mine"])
    (folder / "a (1).txt").write_bytes(BODY)
    [found] = fetch(["mine"], refresh=True)
    assert (found.status, found.path, found.release) == ("by hand", folder / "a (1).txt", None)
    assert len(publisher.asked) == 1
    (folder / "other.txt").write_bytes(BODY)
    with pytest.raises(GerographError, match="several files"):
        fetch(["mine"])


def test_restricted_sources_come_only_by_name_and_with_their_terms(publisher, caplog):
    for name in read_sources():
        publisher.offer(name, name, BODY)
    usual = fetch()
    assert {"go", "genage"} <= set(publisher.asked) == {source.name for source in usual}
    assert not {"kegg", "hprd", "cosmic", "oncokb", "pathdip", "gene2go"} & set(publisher.asked)
    assert [source.name for source in fetch(["kegg"])] == ["kegg", "kegg-names"]
    assert "'kegg' has restricted terms: academic use only" in caplog.text


def test_an_open_source_can_not_bring_a_restricted_one(publisher):
    publisher.offer("mine", "a.txt", BODY, fields='needs = "hprd"')
    with pytest.raises(GerographError, match="gerograph fetch hprd"):
        fetch(["mine"])
    assert publisher.asked == ["a.txt"]


def test_a_source_behind_a_login_says_so(publisher, folder):
    publisher.offer("cosmic", "login", PAGE, fields="login = true")
    with pytest.raises(GerographError, match=r"needs a login.*downloads.cosmic"):
        fetch(["cosmic"])
    folder.with_name("cosmic").joinpath("Census.csv").write_bytes(BODY)
    assert fetch(["cosmic"])[0].status == "by hand"
    assert publisher.asked == []


def test_a_password_in_an_address_is_neither_shown_nor_recorded(publisher, tmp_path, caplog):
    caplog.set_level("INFO")
    publisher.replies["a.txt"] = [BODY]
    publisher.table.write_text(f'[mine]\nurl = "{publisher.url.replace("//", "//me:pw1@")}/a.txt"')
    shown = repr(fetch(["mine"])) + caplog.text
    [receipt] = tmp_path.rglob(".receipt.json")
    assert "pw1" not in shown + receipt.read_text()


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('go = "x"', r"section \[go\]"),
        ('[go]\nurl = "go.obo"', "https://"),
        ('[go]\nulr = "x"', "Did you mean 'url'"),
        ('[go]\nfile = "../go.obo"', "plain file name"),
        ('["../up"]\nurl = "http://127.0.0.1/a"', "lower-case"),
        ('[new]\nlicence = "CC0"', "'url' is needed"),
        ('[go]\nneeds = "hgnd"', "Did you mean 'hgnc'"),
        ("[go", "Expected"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(publisher, table, cause):
    publisher.table.write_text(table)
    with pytest.raises(GerographError, match=f"sources.toml.*{cause}"):
        read_sources()


def test_an_unusable_cache_is_named(tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(GerographError, match="GEROGRAPH_CACHE"):
        fetch(["go"])


def test_the_built_in_table(built_in_sources):
    page = (Path(__file__).parents[2] / "docs" / "sources.md").read_text(encoding="utf-8")
    for source in built_in_sources.values():
        assert source.format in (None, *FORMATS)
        assert source.citation
        assert all(url.startswith("https://") for url in source.url)
        [row] = [line for line in page.splitlines() if line.startswith(f"| `{source.name}` |")]
        assert row.endswith("| yes |" if source.confirmed else "| no |")
    restricted = {x.publisher for x in built_in_sources.values() if x.restricted}
    assert restricted == {"KEGG", "HPRD", "COSMIC", "OncoKB", "PathDIP"}
    assert not any(x.restricted for name in BUILT_IN for x in read_recipe(name).downloads)


def test_the_command(cli, workspace, publisher):
    publisher.offer("genage", "a.txt", BODY)
    [found] = cli(workspace, "fetch", "genage", "--json")["sources"]
    assert (found["status"], found["licence"]) == ("downloaded", "CC BY 3.0")
    listing = " ".join(cli(workspace, "fetch", "--list").stdout.split())
    assert "genage genage cached open CC BY 3.0" in listing
    assert "Did you mean 'genage'" in cli(workspace, "fetch", "genag", status=2).stderr
    assert publisher.asked == ["a.txt"]
    assert not workspace.path.exists()
