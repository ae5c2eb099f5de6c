"""Damages a sample of every format, a recipe or a query: `python tests/fuzz.py SECONDS [SEED]`.

A file must load or be refused, with no other exception, no warning and no hang. A file that was
only saved in another way must give the same graph, or be refused. Damage to one line must
not make the other lines vanish uncounted.
"""

import gzip
import io
import logging
import lzma
import random
import re
import signal
import sys
import tarfile
import tempfile
import time
import traceback
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path

from format_samples import load_base, samples

import gerograph
from gerograph import GerographError, Workspace
from gerograph.features.leak_check import find_leak
from gerograph.loaders.options import LoadOptions
from gerograph.recipes.recipe import read_recipe
from gerograph.store.change import Change
from gerograph.store.folder import Folder
from gerograph.store.loading import format_named, load_file

CPU_SECONDS_A_CASE = 10
PACKAGE = str(Path(gerograph.__file__).parent)
ODD = [
    *("", " ", "-", "NA", "nan", "inf", "0", "00", "-1", "1e999", "1e308", "1,5", "1.", "\u00b2"),
    *("\u0663", "9" * 19, "9" * 5000, "a" * 5000, " " * 5000 + "x", "1" * 5000 + "x", "\u00df"),
    *("\u0130", '"', '""', "'", "#", "!", "|", "||", ";", ",", "\t", "\n", "\r", "\x0b", "\x1a"),
    *("\x85", "\u2028", "\u00a0", "\ufeff", "\\", "(", ")", "[", "{", "<", "&", ":", "%", "///"),
    *("G1", "w-1", "1", "9606", "6239", "gene", "age", "1-Sep", "45541", "=A1", "\U0001f9ec"),
]
TOML_VALUES = ['""', '"x"', "0", "-1", "1.5", "nan", "inf", "true", "[]", "[1]", '["a=b"]', "{}"]
TOML_VALUES += ["{a=1}", "[[]]", "[{}]", "2020-01-01", '"\\u0000"', '"~nobody-here/x"', "9" * 5000]
TOML_VALUES += ["[" * 2000 + "]" * 2000, '{download="go"}', f'"{"a" * 5000}"']
RECIPE = """note = "n"
supersedes = ["starter"]
[[load]]
format = "genes"
file = "a.txt"
where = "a=b"
column = "a"
background = "b.txt"
species = "worm"
[[load]]
format = "string"
download = "string-human"
mapping = {download = "string-names-human"}
[[sets]]
operation = "union"
sets = ["a", "b"]
name = "c"
[[train]]
labels = "c"
features = ["go"]
groups = "g.txt"
folds = 3
exclude_words = ["x"]
"""
OPTIONS = {
    "column": ["1", "2", "0", "9" * 5000, "gene", "all", "", ["1", "2"], ["1", "1"], ["a", "b"]],
    "where": ["1=G1", "2=1", "gene=G1", "=", "3="],
    "species": ["worm", "mouse", "0", "7"],
    "min_score": [0, 0.5, 2000],
    "weight": ["1", "3", "9"],
    "part": ["a"],
    "only": ["", "S1"],
    "gene": ["G2", "w-1"],
    "to": ["human", "worm"],
}
LEAKS = [
    "MATCH ( g ) - [ : MEMBER_OF ] - > ( s ) RETURN g . id",
    "MATCH ( g ) - [ r ] - ( s ) RETURN 'a' + s . name",
    "MATCH ( g ) - - ( s ) RETURN s . name",
    "MATCH ( g ) RETURN g [ 'known' + '_score' ] , g . id",
    "MATCH ( g ) RETURN g { . * } AS feature",
    "MATCH ( g ) RETURN properties ( g )",
    "CALL db . labels ( )",
]
SPACES = [" ", "\n", "\r", "\t", "\u00a0", "\x1c", "\\u0020", " /* ' */ ", ' // "\n', " // `\r"]
_CELL = re.compile(r'[^\t\n,;|" =<>:]+')


def damaged(text, rng):
    lines = text.splitlines(keepends=True) or [""]
    at, line = rng.randrange(len(text) + 1), rng.randrange(len(lines))
    odd, column = rng.choice(ODD), rng.randrange(6)
    cell = rng.choice([*_CELL.finditer(text)] or [re.match("", text)])
    first = rng.randrange(2)
    in_column = re.compile(rf"^((?:[^\t,\n]*[\t,]){{{column}}})[^\t,\n]*")
    edits = [
        lambda: text[: cell.start()] + odd + text[cell.end() :],
        lambda: text[: cell.start()] + odd + text[cell.end() :],
        lambda: text.replace(cell[0], odd),
        lambda: text[:at] + odd + text[at:],
        lambda: text[:at],
        lambda: text[:at] + text[at + rng.randrange(1, 30) :],
        lambda: "".join(lines[:line]),
        lambda: "".join(lines[line:]),
        lambda: "".join(lines[:line] + lines[line + 1 :]),
        lambda: "".join(lines[: line + 1] + lines[line:]),
        lambda: "".join([*lines[:line], odd + "\n", *lines[line:]]),
        lambda: "".join(rng.sample(lines, len(lines))),
        lambda: text.replace("\t", rng.choice(" ,;|")),
        lambda: "".join(
            lines[:first] + [in_column.sub(lambda m: m[1] + odd, x) for x in lines[first:]]
        ),
    ]
    return rng.choice(edits)()


def saved_otherwise(sample, rng):
    """The same content, as another program or person might leave it."""
    lines, is_xml = sample.text.splitlines(), sample.text.startswith("<")
    place = rng.randrange(1, len(lines))
    # DrugAge's assays are numbered by their lines.
    if not is_xml and sample.format != "drugage" and rng.random() < 0.5:
        lines.insert(place, rng.choice(["", "  ", "! a remark"]))
    if rng.random() < 0.3:
        lines = [line + rng.choice([" ", ""]) for line in lines]
    end = rng.choice(["\n", "\r\n", "\r"])
    text = end.join(lines) + end * rng.randrange(3)
    return text.encode("utf-8" if is_xml else rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def packed(name, content, rng):
    suffix, packing = rng.choice([".gz", ".xz", ".zip", ".tgz"]), io.BytesIO()
    if suffix == ".zip":
        with zipfile.ZipFile(packing, "w", rng.choice([0, 8, 12, 14])) as archive:
            archive.writestr(zipfile.ZipInfo(name), content, archive.compression)
    elif suffix == ".tgz":
        with tarfile.open(fileobj=packing, mode="w:gz") as archive:
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    else:
        packing.write(
            gzip.compress(content, mtime=0) if suffix == ".gz" else lzma.compress(content)
        )
    return name + suffix, packing.getvalue()


def _try_cypher(rng):
    query = rng.choice(LEAKS)
    find_leak(damaged(query, rng), ["known"])
    spaced = re.sub(" ", lambda _: rng.choice(SPACES), query)
    assert find_leak(spaced, ["known"]), f"a leak is missed: {spaced!r}"


class Fuzzer:
    def __init__(self, folder):
        self.folder = folder
        self.samples = samples(folder)
        self.workspace = Workspace(folder / "workspace")
        load_base(self.workspace, folder)
        self.expected = {x.name: self.graph(x, x.name, x.text.encode()) for x in self.samples}

    def graph(self, sample, name, content, **options):
        """The hashes of the nodes and relationships that the file gives. Nothing is recorded."""
        path = self.folder / name
        path.write_bytes(content)
        main, *others = (x for x in self.samples if x.format == sample.format)
        if sample.companion:
            options[sample.companion], path = path, self._written(main)
        elif sample == main:
            options |= {x.companion: self._written(x) for x in others if x.companion}
        change = Change(Folder(self.workspace.path))
        if sample.format not in ("gene-info", "obo"):
            options["name"] = "layer"
        keys = load_file(
            change, sample.format, path, LoadOptions.checked(**sample.options | options)
        )
        layers = [change.manifest.get(key) for key in keys]
        fragments = [change.projection.fragment(layer) for layer in layers]
        for layer, fragment in zip(layers, fragments, strict=True):
            if fragment.problem:
                raise GerographError(fragment.problem)
            assert layer.kept >= sum(fragment.dropped.values()), "more rows dropped than read"
        self.rows_read = layers[0].read
        # A layer of names makes no node, so its number of rows stands in.
        return [x.tables or layer.kept for layer, x in zip(layers, fragments, strict=True)]

    def _written(self, sample):
        (self.folder / sample.name).write_text(sample.text, encoding="utf-8")
        return self.folder / sample.name

    def try_case(self, seed):
        rng = random.Random(seed)
        sample, draw = rng.choice(self.samples), rng.random()
        name, text, options = sample.name, sample.text, {}
        if draw < 0.02:
            return _try_cypher(rng)
        if draw < 0.1:
            return self._try_recipe(rng)
        if draw < 0.2:
            found = self.graph(sample, name, saved_otherwise(sample, rng))
            assert found == self.expected[name], f"{name} is read differently"
        elif draw < 0.3:
            name, content = packed(name, text.encode(), rng)
            place = rng.randrange(len(content))
            content = content[:place] + rng.randbytes(1) + content[place + 1 :]
            found = self.graph(sample, name, content)
            assert found == self.expected[sample.name], "a damaged archive is read differently"
        elif draw < 0.45 and not text.startswith("<"):
            self._try_one_line(sample, rng)
        else:
            for _ in range(rng.choice([0, 1, 1, 1, 1, 1, 2, 2, 3])):
                text = damaged(text, rng)
            if text == sample.text or rng.random() < 0.1:
                taken = {"where", "species", *format_named(sample.format).options}
                option = rng.choice(sorted(OPTIONS.keys() & taken))
                options[option] = rng.choice(OPTIONS[option])
            self.graph(sample, name, text.encode(), **options)
        return None

    def _try_one_line(self, sample, rng):
        lines = sample.text.splitlines(keepends=True)
        place = rng.randrange(len(lines))
        before, after = "".join(lines[:place]), "".join(lines[place + 1 :])
        line = damaged(lines[place], rng).rstrip("\n") + "\n"
        self.graph(sample, sample.name, (before + line + after).encode())
        rows_read = self.rows_read
        self.graph(sample, sample.name, (before + after).encode())
        assert rows_read >= self.rows_read, f"rows of {sample.name} vanish"

    def _try_recipe(self, rng):
        value = rng.choice([*re.finditer(r"(?m)^\w+ = (.*)", RECIPE)])
        text = RECIPE[: value.start(1)] + rng.choice(TOML_VALUES) + RECIPE[value.end(1) :]
        path = self.folder / "recipe.toml"
        path.write_text(damaged(RECIPE, rng) if rng.random() < 0.3 else text, encoding="utf-8")
        read_recipe(path)


def _hung(*_):
    raise RuntimeError("it hangs")


def _places(error):
    frames = traceback.extract_tb(error.__traceback__)
    return [f"{Path(x.filename).name}:{x.lineno}" for x in frames if PACKAGE in x.filename]


def main(seconds, seed=0):
    """Prints each kind of fault once, with the seed that gives it."""
    logging.disable()
    warnings.simplefilter("error")
    signal.signal(signal.SIGPROF, _hung)
    seen, first = set(), seed
    with tempfile.TemporaryDirectory() as folder:
        fuzzer, start = Fuzzer(Path(folder)), time.process_time()
        while time.process_time() - start < seconds:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_A_CASE)
            try:
                with suppress(GerographError):
                    fuzzer.try_case(seed)
            except Exception as error:
                own = _places(error)
                if (kind := (*own[-1:], type(error), "" if own else str(error))) not in seen:
                    seen.add(kind)
                    print(seed, *own[-3:], f"{type(error).__name__}: {error}"[:200], flush=True)
            signal.setitimer(signal.ITIMER_PROF, 0)
            seed += 1
    print(f"{seed - first:,} cases, {len(seen)} kinds of fault")
    return bool(seen)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
