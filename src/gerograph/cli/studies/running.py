"""Runs a study with its command's options, and prints what it found."""

import textwrap

import typer

from gerograph.cells import printable
from gerograph.cli.app import options_of, workspace_of
from gerograph.cli.printing import print_frame, print_json


def run_study(context: typer.Context) -> None:
    result = workspace_of(context).study(str(context.info_name), **options_of(context))
    if context.params["as_json"]:
        print_json(result.summary())
        return
    for conclusion in result.conclusions:
        print(_wrapped(conclusion))
    for table in result.findings.tables:
        if table.printed and len(table.rows):
            print(f"\n{_wrapped(table.caption)}\n")
            print_frame(table.rows.head(table.printed))
    print(f"\nThe report, with every table and figure beside it: {result.report}")


def _wrapped(text: str) -> str:
    return textwrap.fill(printable(text), 100, break_on_hyphens=False)
