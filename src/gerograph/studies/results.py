"""Saves a study's findings as a folder: tables, figures and one HTML page."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from gerograph.explore.saving import save_table
from gerograph.report import style
from gerograph.report.page import write_page
from gerograph.report.provenance import provenance
from gerograph.safe_files import scratch_beside
from gerograph.store.manifest import Manifest, as_inputs, slug
from gerograph.studies.findings import Findings

ROWS_IN_REPORT = 60


@dataclass(frozen=True, repr=False)
class StudyResult:
    study: str
    findings: Findings
    folder: Path

    @property
    def conclusions(self) -> list[str]:
        return [*self.findings.doubts, *self.findings.conclusions]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {table.name: table.rows for table in self.findings.tables}

    @property
    def report(self) -> Path:
        return self.folder / "report.html"

    def summary(self) -> dict[str, Any]:
        """Everything that `study --json` prints."""
        printed = [table for table in self.findings.tables if table.printed]
        return {
            "study": self.study,
            "name": self.findings.name,
            "conclusions": self.conclusions,
            **self.findings.summary,
            "tables": {t.name: t.rows.head(t.printed).to_dict("records") for t in printed},
            "layers": [layer.name for layer in self.findings.layers],
            "folder": str(self.folder),
        }

    def __repr__(self) -> str:
        return f"StudyResult({self.study!r}, {self.findings.name!r}, tables={list(self.tables)})"


def save_findings(study: str, findings: Findings, manifest: Manifest, reports: Path) -> StudyResult:
    """The folder of an earlier study of this name is replaced, once the new one is whole."""
    folder = reports / study / slug(findings.name)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with scratch_beside(folder) as scratch:
        draft = scratch / "new"
        draft.mkdir()
        for table in findings.tables:
            save_table(table.rows, draft / f"{table.name}.tsv")
        images = []
        for picture in findings.pictures:
            with style.styled():
                images.append(style.as_svg(picture.draw()))
            (draft / f"{picture.name}.svg").write_bytes(images[-1])
        write_page(
            draft / "report.html",
            "study.html",
            findings=findings,
            doubts=findings.doubts,
            figures=zip(findings.pictures, images, strict=True),
            most_rows=ROWS_IN_REPORT,
            data=provenance(manifest, as_inputs(findings.inputs)),
        )
        if folder.exists():
            shutil.move(folder, scratch / "old")
        draft.rename(folder)
    return StudyResult(study, findings, folder)
