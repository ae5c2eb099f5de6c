"""Opens a file as text, whether plain, compressed, in an archive or a workbook."""

import csv
import fnmatch
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

import charset_normalizer
import xopen
from python_calamine import CalamineError, CalamineWorkbook

from gerograph.errors import GerographError, listed, unknown_name
from gerograph.progress import progress

CHUNK_CHARACTERS = 8_000_000
LONGEST_LINE = 16_000_000
MOST_EXPANSION = 200  # real tables compress by up to about 40 times
ALWAYS_ALLOWED_BYTES = 100_000_000
LARGEST_WORKBOOK_BYTES = 1_000_000_000  # unpacked; a workbook is read whole
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_NOT_DATA = ("*.html", "*.htm", "*.pdf", "readme*", "license*", ".*")
_NOTES_SHEET = re.compile(r"(?i)read[ _]?me|notes?|legends?|about|licen[cs]e")
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # any bytes are valid in the last
_SAMPLE_BYTES = 100_000
_TAR_PADDING_BYTES = 10_000_000
# From the last ASCII byte at an even place: no character of UTF-8 or UTF-16 spans that cut.
_CUT_CHARACTER = re.compile(rb"(?s)[\0-\x7f].(?:[\x80-\xff].)*\Z")
# xopen inflates with the fastest library that the platform has, and each has its own error.
_INFLATERS = filter(
    None, (zlib, *(getattr(xopen, name, None) for name in ("isal_zlib", "zlib_ng")))
)
_DAMAGE: tuple[type[Exception], ...] = (
    *(EOFError, OSError, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError),
    *(NotImplementedError, UnicodeDecodeError),  # of a zip's version, and of a member's name
    *(library.error for library in _INFLATERS),
)


@dataclass(frozen=True)
class Chunk:
    """Whole lines. Only the last chunk of a file can lack the final line break."""

    first_line: int
    text: str


@dataclass(frozen=True)
class TextFile:
    """`part` chooses a workbook's sheet or an archive's member; `usual_member` is a pattern."""

    path: Path
    part: str | None = None
    usual_member: str = "*"

    def error(self, cause: str, line: int | None = None) -> GerographError:
        return GerographError(f"{self.path}{'' if line is None else f', line {line}'}: {cause}")

    def chunks(self, size: int = CHUNK_CHARACTERS) -> Iterator[Chunk]:
        line, characters = 1, 0
        with self.errors_explained(), self._open() as stream, progress(f"Reading {self.path.name}"):
            most = max(ALWAYS_ALLOWED_BYTES, MOST_EXPANSION * self.path.stat().st_size)
            while text := stream.read(size):
                rest = stream.readline(LONGEST_LINE)
                text += rest
                characters += len(text)
                if len(rest) == LONGEST_LINE:
                    raise self.error(f"a line is over {LONGEST_LINE:,} characters long.")
                if characters > most:
                    raise self.error(f"it unpacks to over {MOST_EXPANSION} times its size.")
                if "\0" in text:
                    raise self.error("this is not text, or it is damaged.")
                if line == 1:
                    text = text.removeprefix("\ufeff")
                    self.refuse_web_page(text)
                yield Chunk(line, text)
                line += text.count("\n")
        if not characters:
            raise self.error("the file is empty.")

    def refuse_web_page(self, start: str) -> None:
        opening = start[:1000].lstrip().lower()
        opening = opening.partition("<sbml")[0]  # a model's notes are HTML
        if opening.startswith("<") and any(tag in opening for tag in ("<html", "<!doctype html")):
            raise self.error("this is a web page, not data. The download probably failed.")

    def _refuse_saved_web_page(self) -> None:
        """A failed download keeps the name of the archive or workbook that was asked for."""
        with self.path.open("rb") as raw:
            self.refuse_web_page(raw.read(1000).decode("utf-8-sig", "replace"))

    @contextmanager
    def errors_explained(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            raise self.error("there is no such file.") from None
        except CalamineError as error:
            raise self.error(
                f"this is not a workbook, or it is damaged ({error}). If it is text, name it .txt."
            ) from None
        except (PermissionError, IsADirectoryError) as error:
            raise self.error(f"{error.strerror}.") from None
        except _DAMAGE as error:
            raise self.error(f"the file is cut off or damaged ({error}).") from None

    @contextmanager
    def _open(self) -> Iterator[IO[str]]:
        if self.path.suffix.lower() in WORKBOOK_SUFFIXES:
            yield self._sheet_as_text()
            return
        with self.open_bytes() as stream:
            sample = stream.read(_SAMPLE_BYTES)
        if len(sample) == _SAMPLE_BYTES:
            sample = _CUT_CHARACTER.sub(b"", sample)
        # Tables don't read like prose. With one character scored, UTF-8 wins wherever it is valid.
        encoding = charset_normalizer.from_bytes(
            sample, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS
        )[0].encoding
        with self.open_bytes() as stream:
            yield io.TextIOWrapper(stream, encoding, errors="replace")

    @contextmanager
    def open_bytes(self) -> Iterator[IO[bytes]]:
        self._refuse_saved_web_page()
        name = self.path.name.lower()
        with ExitStack() as stack:
            if name.endswith(".zip"):
                zipped = stack.enter_context(zipfile.ZipFile(self.path))
                members = [m.filename for m in zipped.infolist() if not m.is_dir()]
                try:
                    inner = stack.enter_context(zipped.open(self._member(members)))
                except RuntimeError:  # a password, or a method such as Deflate64
                    raise self.error("this kind of zip can't be read. Unpack it first.") from None
                yield inner
            elif name.endswith((".tar", ".tar.gz", ".tgz")):
                tar = stack.enter_context(tarfile.open(self.path))
                member = tar.extractfile(
                    self._member([m.name for m in tar_members(tar) if m.isfile()])
                )
                yield stack.enter_context(member or io.BytesIO())
            else:
                yield stack.enter_context(xopen.xopen(self.path, "rb", threads=0))

    def _member(self, members: list[str]) -> str:
        def matches(member: str, pattern: str) -> bool:
            return fnmatch.fnmatch(PurePosixPath(member).name.lower(), pattern.lower())

        data = [m for m in members if not any(matches(m, pattern) for pattern in _NOT_DATA)]
        return self._chosen(
            "file", [m for m in data if matches(m, self.usual_member)] or data, members
        )

    def _chosen(self, what: str, likely: list[str], every: list[str]) -> str:
        if self.part is not None:
            if self.part not in every:
                raise self.error(str(unknown_name(what, self.part, every)))
            return self.part
        if len(likely) > 1:
            raise self.error(f"it holds several {what}s: {listed(likely)}. Choose one with --part.")
        if not likely:
            raise self.error("it holds no data.")
        return likely[0]

    def _sheet_as_text(self) -> IO[str]:
        self._refuse_saved_web_page()
        if zipfile.is_zipfile(self.path):
            with zipfile.ZipFile(self.path) as zipped:
                if sum(m.file_size for m in zipped.infolist()) > LARGEST_WORKBOOK_BYTES:
                    raise self.error("the workbook unpacks to over 1 GB. Save it as text.")
        with self.path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            sheet_named = partial(book.get_sheet_by_name, load_merged_cells=False)
            filled = [name for name in book.sheet_names if sheet_named(name).height]
            likely = [name for name in filled if not _NOTES_SHEET.fullmatch(name)] or filled
            sheet = sheet_named(self._chosen("sheet", likely, book.sheet_names))
            rows = sheet.to_python(skip_empty_area=False)
        text = io.StringIO()
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
            map(_cell_text, row) for row in rows
        )
        text.seek(0)
        return text


def tar_members(tar: tarfile.TarFile) -> Iterator[tarfile.TarInfo]:
    """tarfile stops quietly at a damaged header, and before the checksum of the compression."""
    yield from tar
    assert tar.fileobj is not None
    if tar.fileobj.read(_TAR_PADDING_BYTES).strip(b"\0"):
        raise tarfile.ReadError("a member's header is not valid")


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return " ".join(str(cell).split())
