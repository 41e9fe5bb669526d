import json
import random
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

from benchmarks import synthesize
from benchmarks.measure import measure
from kg.loader.sources.formats import read
from tests.links.builders import papers_of, record

ROOT = Path(__file__).parents[2]
SUBJECTS = (
    "finch song forest nest feather beak migration warbler canopy plumage",
    "galaxy redshift telescope quasar nebula spectrum supernova halo cosmic stellar",
)
needs_rivals = pytest.mark.skipif(not find_spec("tomotopy"), reason="needs the `benchmarks` dependency group")


def sentences(chance, subject, count):
    return [" ".join(chance.choices(SUBJECTS[subject].split(), k=9)).capitalize() + "." for _ in range(count)]


@pytest.fixture
def corpus(tmp_path):
    """Even papers are about birds, and odd ones about galaxies."""
    chance, path = random.Random(0), tmp_path / "papers.jsonl"
    papers = (
        {
            "title": sentences(chance, number % 2, 1)[0],
            "authors": ["Jane Doe", "Benjamin Rowland", "Annabel Poe"][: number % 3 + 1],
            "abstract": " ".join(sentences(chance, number % 2, 3)),
            "text": " ".join(sentences(chance, number % 2, 12)),
        }
        for number in range(30)
    )
    path.write_text("".join(json.dumps(paper) + "\n" for paper in papers))
    return path


def run(module, *arguments):
    command = [sys.executable, "-m", f"benchmarks.{module}", *map(str, arguments)]
    return subprocess.check_output(command, cwd=ROOT, text=True)


@pytest.mark.parametrize("rival", ["classic", pytest.param("best", marks=needs_rivals)])
def test_a_rival_does_the_whole_job(rival, corpus, tmp_path):
    run(f"rivals.{rival}", corpus, tmp_path / "results.json")
    results = json.loads((tmp_path / "results.json").read_text())
    assert len(results["sentences"]) == 30
    assert all(results["sentences"])
    assert set(results["neighbours"]) == {"tfidf", "lsi", "lda"}
    for nearest in results["neighbours"].values():
        assert all(0 < len(others) <= 20 and at not in others for at, others in enumerate(nearest))
    assert all(others[0] % 2 == at % 2 for at, others in enumerate(results["neighbours"]["tfidf"]))


@needs_rivals
def test_all_pipelines_are_compared_on_pdfs(tmp_path):
    chance = random.Random(0)
    for number in range(4):
        page = Canvas(str(tmp_path / f"{number}.pdf"))
        for row, line in enumerate(sentences(chance, number % 2, 30)):
            page.drawString(72, 760 - 14 * row, line)
        page.save()
    rows = [line.split() for line in run("compare", tmp_path).splitlines()[3:7]]
    assert [row[0] for row in rows] == ["kg", "best", "classic", "floor"]
    assert rows[0][3] == "1.00"
    assert all(float(row[1]) > 0 and int(row[4]) > 0 for row in rows)


def test_the_memory_of_child_processes_counts(tmp_path):
    child = "import time; held = b'x' * 100_000_000; time.sleep(1)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert measure([sys.executable, "-c", parent], {}, tmp_path).peak_bytes > 100_000_000


def test_synthetic_papers_are_repeatable_labelled_and_distinct(corpus, tmp_path):
    first, second = tmp_path / "first.jsonl", tmp_path / "second.jsonl"
    synthesize.main(corpus, 200, first)
    synthesize.main(corpus, 200, second)
    assert first.read_bytes() == second.read_bytes()
    entries = []
    for paper in read(first):
        assert (paper.tags, paper.text.count(".")) == (["synthetic"], 12)
        assert ("finch" in paper.text) != ("galaxy" in paper.text)
        entries.append(record())
        entries[-1].record = paper
    assert len(papers_of(*entries)) == 200
