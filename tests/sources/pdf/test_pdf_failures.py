import random
import re
import subprocess
import sys

import pypdfium2
import pytest
from reportlab import rl_config

from kg.loader.errors import UnreadableError
from kg.loader.records import Record
from kg.loader.sources.pdf.glyphs import pdfminer_six
from kg.loader.sources.pdf.glyphs.interface import MAX_PAGES
from kg.loader.sources.pdf.record import read_document
from tests.pdf_builder import Sheet, write_paper, write_scan
from tests.sources.pdf.samples import ABSTRACT, AUTHORS, BODY, TITLE, read_one

PARTS = {
    "title": TITLE,
    "authors": AUTHORS,
    "abstract": ABSTRACT,
    "keywords": ["bees", "railways"],
    "paragraphs": BODY[:9],
    "references": ["Roe, B. (2001). Counting insects. Field Notes.", "Tan, C. (2003). Slopes. Field Notes."],
    "columns": 2,
}


@pytest.fixture
def paper(tmp_path, monkeypatch):
    monkeypatch.setattr(rl_config, "pageCompression", 0)
    return write_paper(tmp_path / "paper.pdf", **PARTS)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: b"\n<!DOCTYPE html><html><body>403 Forbidden</body></html>", "HTML page"),
        (lambda data: b"PK\x03\x04 a zip file", "not a PDF"),
        (lambda data: data[: len(data) // 2], "truncated"),
        (lambda data: data[: len(data) * 4 // 5], "truncated"),
        (lambda data: b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
    ],
)
def test_bad_bytes(paper, damage, cause):
    paper.write_bytes(damage(paper.read_bytes()))
    with pytest.raises(UnreadableError, match=cause):
        read_one(paper)


def test_scan(tmp_path):
    with pytest.raises(UnreadableError, match="no text"):
        read_one(write_scan(tmp_path / "scan.pdf"))


def test_scan_with_a_stamp_on_each_page(tmp_path):
    sheet = Sheet(tmp_path / "scan.pdf", numbered=True)
    for _ in range(3):
        sheet.put("Downloaded from the library of Northern University on 3 May", 72, 20, 8)
        sheet.next_page()
    with pytest.raises(UnreadableError, match="no text"):
        read_one(sheet.save())


def test_password(tmp_path):
    with pytest.raises(UnreadableError, match="password"):
        read_one(write_paper(tmp_path / "locked.pdf", password="secret", **PARTS))


def test_too_many_pages(tmp_path):
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(MAX_PAGES + 1):
            document.new_page(10, 10).close()
        document.save(tmp_path / "long.pdf")
    with pytest.raises(UnreadableError, match="more than 5,000 pages"):
        read_one(tmp_path / "long.pdf")


def test_garbled_text(tmp_path):
    with pytest.raises(UnreadableError, match="fonts"):
        read_one(write_paper(tmp_path / "a.pdf", paragraphs=["!#$% &'(!) *+,#- ./$0% " * 60]))


def test_pdfminer_gives_the_same_record(paper):
    with pdfminer_six.open_document(paper.read_bytes()) as document:
        assert read_document(document) == read_one(paper)


def test_pdfminer_reads_what_pdfium_refuses(paper):
    whole = read_one(paper)
    paper.write_bytes(paper.read_bytes().replace(b"%PDF-", b"%    "))
    with pytest.raises(pypdfium2.PdfiumError):
        pypdfium2.PdfDocument(paper)
    assert read_one(paper) == whole


def test_a_sound_file_needs_no_heavy_library(paper):
    code = "import sys, pathlib, kg.loader.sources.pdf.reader as r"
    code += "; [*r.read(pathlib.Path(sys.argv[1]))]; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code, paper], capture_output=True, text=True, check=True)
    assert {"pdfminer", "numpy", "polars", "PIL"}.isdisjoint(loaded.stdout.split())


def outcome(path):
    try:
        record = read_one(path)
    except UnreadableError as error:
        return error
    assert "\0" not in record.title + record.abstract + record.text + "".join(record.references)
    return record


def test_mutations_give_a_record_or_a_cause(paper):
    data, chance, kinds = paper.read_bytes(), random.Random(7), set()
    for _ in range(150):
        mutant = bytearray(data)
        for _ in range(chance.choice([1, 10, 100])):
            at = chance.randrange(len(mutant))
            mutant[at : at + chance.choice([0, 1, 1, 40])] = chance.choice([b"", b"0", b"-9", chance.randbytes(2)])
        paper.write_bytes(mutant)
        kinds.add(type(outcome(paper)))
    assert kinds == {Record, UnreadableError}


def test_random_layouts_give_a_record_or_a_cause(tmp_path):
    texts = [
        "Abstract",
        "Keywords:",
        "References",
        "[1] Roe, 2001.",
        "1",
        "-",
        "´",
        "*",
        "A BC",
        "by",
        "Ann Lee^1^, ",
    ]
    texts += [
        "a r t i c l e i n f o a b s t r a c t",
        "Figure 1: a",
        TITLE,
        BODY[0][:90],
        "op-",
        " ",
        "Abstract: We",
    ]
    chance, kinds = random.Random(11), set()
    for _ in range(150):
        sheet = Sheet(tmp_path / "paper.pdf")
        for _ in range(chance.choice([1, 2, 5, 40])):
            sheet.y -= chance.choice([0, 3, 12, 12, 30, -60])
            sheet.put(
                chance.choice(texts),
                chance.choice([72, 72, 84, 320]),
                sheet.y,
                chance.choice([1, 7, 10, 10, 18]),
            )
            if chance.random() < 0.05:
                sheet.next_page()
        kinds.add(type(outcome(sheet.save())))
    assert kinds == {Record, UnreadableError}


def test_page_that_pdfium_cannot_load(tmp_path):
    path = write_paper(tmp_path / "paper.pdf", **PARTS | {"paragraphs": BODY * 6})
    path.write_bytes(re.sub(rb"/Kids \[ \d", b"/Kids [ 0", path.read_bytes()))
    with pytest.raises(pypdfium2.PdfiumError):
        pypdfium2.PdfDocument(path)[0]
    assert BODY[-1] in read_one(path).text.replace("\n", " ")
