"""The product as a stranger gets it: built from a copy of the tree, and run outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from kg.loader.graph.local_neo4j import server
from kg.loader.graph.neo4j.local_home import Home
from kg.loader.library.folder import Folder
from tests.corpus import records, write_records
from tests.library.shelves import title, write_pdf

PROJECT = Path(__file__).parents[2]
PACKAGES = ("loader", "queries", "views", "cli")
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL_ENV", "GIT_"))
}


def run(*command, cwd, **environment):
    done = subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT | environment, capture_output=True, encoding="utf-8", timeout=600
    )
    assert done.returncode == 0, done.stderr
    return done


def packaged_files(root):
    files = (path for package in PACKAGES for path in (root / package).rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix() for path in files if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A wheel built from a git repository of the tree, and the means to install either."""
    uv = shutil.which("uv", path=os.pathsep.join([str(PROJECT / ".tools/uv/bin"), os.environ["PATH"]]))
    if not uv:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("These tests need uv.")
    root = tmp_path_factory.mktemp("installed")
    source = root / "source"
    for name in (*packaged_files(PROJECT), "pyproject.toml", "README.md", ".gitignore"):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / name, source / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(*git, *arguments, cwd=source)
    run(uv, "build", "--wheel", "--python", sys.executable, "--out-dir", root, source, cwd=root)

    def install(name, requirement):
        run(uv, "venv", "--python", sys.executable, root / name, cwd=root)
        run(uv, "pip", "install", "--python", root / name, requirement, cwd=root)
        return root / name / "bin" / "kg"

    (wheel,) = root.glob("*.whl")
    yield SimpleNamespace(wheel=wheel, kg=install("wheel", wheel), source=source, install=install)
    shutil.rmtree(root)


@pytest.fixture(scope="module")
def desk(installed, tmp_path_factory):
    """A folder in which the wheel's `kg` has loaded PDFs and records."""
    folder = tmp_path_factory.mktemp("desk")
    for number in (0, 5):
        write_pdf(folder / "papers" / f"{number}.pdf", number)
    write_records(folder / "papers" / "export.jsonl", records(5)[1:])
    (folder / "json.py").write_text("raise SystemExit('A file among the papers was imported.')")
    assert "has 6 papers" in run(installed.kg, "load", "papers", cwd=folder).stderr
    return folder


def test_the_wheel_holds_every_module_query_template_and_data_file(installed):
    with zipfile.ZipFile(installed.wheel) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert names == {f"kg/{name}" for name in packaged_files(installed.source)}


def test_the_wheel_answers_and_draws(installed, desk):
    hits = json.loads(run(installed.kg, "similar", title(0), "--format", "json", cwd=desk).stdout)
    assert hits[0]["title"] == title(5)
    run(installed.kg, "graph", title(0), "-o", "x.svg", cwd=desk)
    assert "<svg" in (desk / "x.svg").read_text()


def test_the_wheel_starts_neo4j(installed, desk, neo4j_jars):
    try:
        started = json.loads(run(installed.kg, "neo4j", "start", "--format", "json", cwd=desk).stdout)
        status = json.loads(run(installed.kg, "status", "--format", "json", cwd=desk).stdout)
        assert (status["graph"], status["papers"]) == (started["uri"], 6)
    finally:
        server.stop(Home.of(Folder(desk / ".kg")), patience=0)


def test_a_git_url_installs_the_same_files_as_the_wheel(installed, desk):
    kg = installed.install("git", f"paper-kg @ git+{installed.source.as_uri()}")
    (package,) = kg.parents[1].glob("lib/*/site-packages/kg")
    assert packaged_files(package) == packaged_files(installed.source)
    assert "Up to date" in run(kg, "load", "papers", cwd=desk).stderr
    assert title(5) in run(kg, "similar", title(0), cwd=desk).stdout


def test_the_shell_completes_commands_and_options(installed, tmp_path):
    script = """
        eval "$(_KG_COMPLETE=source_bash kg)"
        COMP_WORDS=(kg sim) COMP_CWORD=1; _kg_completion kg; echo "${COMPREPLY[@]}"
        COMP_WORDS=(kg load --ref) COMP_CWORD=2; _kg_completion kg; echo "${COMPREPLY[@]}"
    """
    path = f"{installed.kg.parent}{os.pathsep}{os.environ['PATH']}"
    assert run("bash", "-c", script, cwd=tmp_path, PATH=path).stdout.split() == ["similar", "--refit"]


@pytest.mark.parametrize("arguments", [["papers"], ["show", "p1", "--format", "json"], ["--help"]])
def test_output_into_a_closed_pipe_is_quiet(installed, desk, arguments):
    reading, writing = os.pipe()
    os.close(reading)  # as `head` does once it has its lines
    with os.fdopen(writing) as pipe:
        done = subprocess.run(
            [installed.kg, *arguments], cwd=desk, env=ENVIRONMENT, stdout=pipe, stderr=subprocess.PIPE
        )
    assert done.stderr == b""
