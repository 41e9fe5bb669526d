"""The docs' examples run, and say what the product does."""

import inspect
import os
import pkgutil
import re
import subprocess
from pathlib import Path

import pytest
import typer.main

from kg.cli.app import app
from kg.queries import Library
from tests.conftest import EXAMPLES, KG

ROOT = EXAMPLES.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = typer.main.get_command(app).commands


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


@pytest.fixture
def beside_examples(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(EXAMPLES)
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    monkeypatch.chdir(tmp_path)


def test_the_review_goes_as_written(beside_examples):
    (setting, *steps) = re.split(r"(?m)^\$ ", "".join(blocks("review.md", "console")))[1:]
    assert len(steps) > 10
    env = os.environ | {"PATH": f"{KG.parent}{os.pathsep}{os.environ['PATH']}"}
    for command, *shown in map(str.splitlines, steps):
        shell = ["bash", "-eo", "pipefail", "-c", setting + command]
        done = subprocess.run(shell, env=env, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, (command, done.stderr)
        for line in shown:
            assert re.search(".*".join(map(re.escape, line.split("…"))), done.stdout + done.stderr), (command, line)
    assert all(Path(name).stat().st_size for name in ("to-fetch.ris", "coupling.svg", "keywords.json", "included.csv"))
    assert len(list(Path("notes").glob("*.md"))) == 6


def test_the_python_example_runs(beside_examples, capsys):
    exec("".join(blocks("python.md", "python")), {})
    assert capsys.readouterr().out.startswith("35 []")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_in_the_docs_and_has_an_example(name):
    assert f"`kg {name}" in (ROOT / "docs" / "commands.md").read_text("utf-8")
    for command in getattr(COMMANDS[name], "commands", {name: COMMANDS[name]}).values():
        assert f"kg {name}" in command.help


def test_every_method_is_in_the_docs():
    text = (ROOT / "docs" / "python.md").read_text("utf-8")
    methods = [name for name, _ in inspect.getmembers(Library, inspect.isfunction) if name[0] != "_"]
    assert [name for name in methods if f"`{name}(" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_modules_and_files_that_a_page_names_exist(page):
    text = page.read_text("utf-8")
    for name in re.findall(r"`(kg(?:\.\w+)+)`", text):
        assert pkgutil.resolve_name(name)
    paths = re.findall(r"`((?:loader|queries|views|cli|tests|benchmarks)/[\w/.]*)`", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
