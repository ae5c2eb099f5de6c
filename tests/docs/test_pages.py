"""The manual agrees with itself and with the code."""

import inspect
import re
import shlex
from pathlib import Path

import pytest
import typer

from gerograph import Workspace
from gerograph.cli import app
from gerograph.cli.page import commands, commands_page

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
CODE_BLOCK = re.compile(r"(?ms)^ *```.*?^ *```")


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    """As GitHub makes them."""
    titles = re.findall(r"(?m)^#+ (.*)", CODE_BLOCK.sub("", text_of(page)))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    prose = re.sub(r"`[^`\n]*`", "", CODE_BLOCK.sub("", text_of(page)))
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
        file, _, anchor = link.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


def test_every_link_and_anchor_resolves():
    found = [(page, *link) for page in PAGES for link in links(page)]
    broken = [
        f"{page.relative_to(ROOT)}: {file.name}#{anchor}"
        for page, file, anchor in found
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert found
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {file for file, _ in links(PAGES[0])} == set()


def test_the_command_reference_is_current():
    assert text_of(DOCS / "commands.md") == commands_page() + "\n", "make docs"


def test_the_examples_use_commands_and_options_that_exist():
    root = typer.main.get_command(app)
    known, wrong = dict(commands(root)), []
    lines = re.compile(r"(?m)^(?: {4})?gerograph +(?:(?:-w|--neo4j|--jobs|--scheduler) \S+ +)*(.*)")
    for page in PAGES:
        text = text_of(page).replace("\\\n", "")
        code = "\n".join([*CODE_BLOCK.findall(text), *re.findall(r"(?m)^ {4}.*", text)])
        for line in lines.findall(code):
            words = shlex.split(line + '"' * (line.count('"') % 2), comments=True)
            command = known.get(words[0]) or known.get(" ".join(words[:2]))
            parameters = [*root.params, *command.params] if command else []
            options = {name for p in parameters for name in (*p.opts, *p.secondary_opts)}
            given = {word.partition("=")[0] for word in words if re.match("--?[a-z]", word)}
            if not command or given - options:
                wrong.append(f"{page.name}: {line}")
    assert wrong == []


@pytest.mark.parametrize("name", [name for name in dir(Workspace) if not name.startswith("_")])
def test_the_python_page_has_every_method_with_its_arguments(name):
    member, text = getattr(Workspace, name), text_of(DOCS / "python.md")
    if isinstance(member, property):
        assert f"`{name}`" in text
    else:
        _, *arguments = inspect.signature(member).parameters.values()
        marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
        names = ", ".join(marks.get(x.kind.name, "") + x.name for x in arguments)
        assert f"`{name}({names})`" in text


def test_the_architecture_page_has_every_folder():
    folders = {path.parent.name for path in ROOT.glob("src/gerograph/*/__init__.py")}
    assert set(re.findall(r"(?m)^\| `(\w+)/` \|", text_of(DOCS / "architecture.md"))) >= folders
