"""One table, in the forms in which it gets saved."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pandas as pd
import pytest
from openpyxl import Workbook

from gerograph import GerographError
from gerograph.loaders.options import LoadOptions
from gerograph.loaders.reading import cells, text
from gerograph.loaders.reading.text import TextFile
from gerograph.loaders.source import Source

TABLE = "gene,note\nTP53,café\nnan,b\n"
ROWS = [["TP53", "café"], ["nan", "b"]]


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, member in files.items():
            archive.writestr(name.replace("_", "."), member)
    return content.getvalue()


def tarred(member):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:gz") as archive:
        info = tarfile.TarInfo("../table.csv")
        info.size = len(member)
        archive.addfile(info, io.BytesIO(member))
    return content.getvalue()


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.fixture
def read(tmp_path):
    def rows(content, name="table.csv", part=None, **options):
        (path := tmp_path / name).write_bytes(content.encode() if type(content) is str else content)
        source = Source("test", TextFile(path, part), LoadOptions.checked(**options), None)
        found = source.gathered(source.named_rows({"gene": ["gene"], "note": ["note"]}))
        assert source.tally.read == len(found) + source.tally.dropped.total()
        return found

    return rows


@pytest.mark.parametrize(
    "content",
    [
        *(TABLE.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(TABLE.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n")),
        *(TABLE.replace(",", separator) for separator in ("\t", ";", "|", " ", ", ")),
        TABLE.strip(),
        f"Notes on each gene, 2024\n\n{TABLE}",
        f"```csv\n{TABLE}```\n",
        f"# comment\n#{TABLE}",
        '"Note","GENE"\n"café","TP53"\n"b","nan"\n',
        "gene note\n1 TP53 café\n2 nan b\n",
    ],
)
def test_text_as_saved(read, content):
    assert read(content).to_numpy().tolist() == ROWS


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("t.gz", gzip.compress),
        ("t.bz2", bz2.compress),
        ("t.xz", lzma.compress),
        ("t.tar.gz", tarred),
        ("t.zip", lambda table: zipped(table_csv=table, release_html="", README="")),
        ("t.xlsx", lambda _: workbook(Readme=[["x"]], Data=[["Title"], ["gene", "note"], *ROWS])),
    ],
)
def test_packed_files_whole_cut_off_or_replaced_by_an_error_page(read, name, pack):
    content = pack(TABLE.encode())
    assert read(content, name).to_numpy().tolist() == ROWS
    with pytest.raises(GerographError, match="damaged"):
        read(content[: len(content) // 2], name)
    with pytest.raises(GerographError, match="web page"):
        read("<!DOCTYPE html><html>Not found</html>", name)


@pytest.mark.parametrize("note", ["\u22121.391", "a 彼晃饯错", "37 °C", "\u2013"])
def test_utf_8_is_not_taken_for_another_encoding(read, note):
    assert read(f"gene,note\nTP53,{note}\n")["note"].tolist() == [note]


def test_a_damaged_gzip_is_refused(read):
    with pytest.raises(GerographError, match="damaged"):
        read(gzip.compress(b"")[:10] + b"\xff" * 50, "t.gz")


def test_a_damaged_zip_directory_is_refused(read):
    archive = bytearray(zipped(table_csv=TABLE))
    archive[archive.index(b"PK\1\2") + 6] = 200  # the version that is needed to unpack it
    with pytest.raises(GerographError, match="damaged"):
        read(archive, "t.zip")


def test_a_tar_is_read_to_its_checksum(read):
    whole = gzip.compress(gzip.decompress(tarred(TABLE.encode())), compresslevel=0)
    with pytest.raises(GerographError, match="damaged"):
        read(whole.replace(b"TP53", b"TP63"), "t.tgz")


def test_a_tar_does_not_end_at_a_damaged_header(read):
    first = gzip.decompress(tarred(TABLE.encode()))[:1024]
    with pytest.raises(GerographError, match="damaged"):
        read(first + b"x" + first[1:], "t.tar")


def test_one_of_several_parts_must_be_chosen(read):
    archive = zipped(a_csv="gene,note\nA,a\n", b_csv=TABLE)
    with pytest.raises(GerographError, match=r"a\.csv, b\.csv\. Choose one with --part"):
        read(archive, "t.zip")
    assert read(archive, "t.zip", "b.csv").to_numpy().tolist() == ROWS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        ("gene,note\n", "it has no rows"),
        ("a,b\n1,2\n", "line 1: this is not in the format 'test'"),
        ("gene,note\nA,a\nB", "line 3: the file ends in the middle of a row"),
        ("gene,note\nA,a\nB,b,c\n", "line 3: the row has 3 cells"),
        ('gene,note\nA,"a\nB,b\nC,c\n', "line 2: a quotation mark opens"),
        ('gene,note\nA,a\n"B,b', "line 3: a quotation mark opens"),
        ('gene\tnote\nA\t"a\nB\tb\nC\tc"\n', "line 2: a quotation mark opens"),
        ("gene,note\nA,a\n\0\0\0\0", "not text"),
    ],
)
def test_bad_files_are_refused_with_line_and_cause(read, content, cause):
    with pytest.raises(GerographError, match=cause):
        read(content)


def test_expansion_is_limited(read, monkeypatch):
    monkeypatch.setattr(text, "ALWAYS_ALLOWED_BYTES", 1000)
    with pytest.raises(GerographError, match="unpacks to over"):
        read(gzip.compress(b"gene,note\n" + b"A,a\n" * 500_000), "t.gz")


def test_rows_keep_their_line_numbers_and_where_filters_them(read):
    table = "Title\n\ngene,note,day\nA,x,1\n# comment\n#DIV/0!,y,1.0\nC,z,1\nD,x,2\n"
    assert read(table, where=["note=X", "note=y", "day=1"]).index.tolist() == [4, 6]
    with pytest.raises(GerographError, match="Did you mean 'day'"):
        read(table, where="days=1")


def test_a_comma_is_a_decimal_mark_only_where_the_column_shows_it(tmp_path):
    file = TextFile(tmp_path / "t")
    values = cells.numbers(file, pd.Series(["1,234", "0,5", "NA", "\u22122"]))
    assert values.fillna(99).tolist() == [1.234, 0.5, 99, -2]
    with pytest.raises(GerographError, match="decimals or thousands"):
        cells.numbers(file, pd.Series(["1,234", "5"]))


@pytest.mark.parametrize("condition", ["note!=b", "note <= b", "note>=b", "note==b", "note<b"])
def test_where_takes_no_other_comparison_for_equality(read, condition):
    with pytest.raises(GerographError, match="COLUMN=VALUE"):
        read(TABLE, where=condition)


def test_a_value_of_where_that_no_row_has_is_named(read, caplog):
    assert read(TABLE, where=["note=B", "note=cafe"])["gene"].tolist() == ["nan"]
    assert [text.split(": ")[-1] for text in caplog.messages] == [
        "no row matches --where note=cafe"
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("rows", [1, 20_000])
def test_short_and_long_files_keep_their_punctuation(read, encoding, rows):
    note = "\u201cé\u201d\u2013€"
    table = "gene,note\n" + f"A,{note}\n" * rows
    assert read(table.encode(encoding))["note"].tolist() == [note] * rows
