import io
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

from kg.loader.errors import UnreadableError
from kg.loader.records import Problem, Record
from kg.loader.sources.formats import SUFFIXES, is_document, read

SAMPLES = {
    "a.bib": '@string{j="J"}\n@article{a,\n title={Réseaux à Genève},\n'
    ' author={D{\\"o}e, J. and {A B}},\n journal=j # "x",\n file={:a.pdf:PDF}}\n',
    "a.ris": "TY  - JOUR\nTI  - Réseaux à Genève\nAU  - Doe, J.\nPY  - 2001\nL1  - file:///a.pdf\nER  - \n",
    "a.nbib": "PMID- 1\nTI  - Réseaux à Genève\nFAU - Doe, J\nAB  - One\n      two.\nLID - 10.1234/a [doi]\n",
    "a.ciw": "PT J\nAU Doe, J\n   Roe, B\nTI Réseaux à Genève\nPY 2001\nER\n",
    "a.xml": "<PubmedArticleSet><PubmedArticle>\n<A><PMID>1</PMID>"
    "<ArticleTitle>Réseaux à Genève</ArticleTitle></A></PubmedArticle></PubmedArticleSet>",
    "a.enw": "%0 Book\n%T Réseaux à Genève\n%A Doe, J.\n%K a\nb\n%< Read\n%> internal-pdf://1/a.pdf\n",
    "a.net": "{Reference Type}: Book\n{Title}: Réseaux à Genève\n{Author}: Doe, J.;\n",
    "a.rdf": '<rdf:RDF xmlns:rdf="r" xmlns:z="z">\n<A><z:itemType>book</z:itemType><title>Réseaux à Genève</title>'
    '<link rdf:resource="#1"/></A>\n<B rdf:about="#1"/></rdf:RDF>',
    "a.xls": "<table><tr><td>Title</td><td>Year</td></tr>\n<tr><td>Réseaux à Genève</td><td>2001</td></tr></table>",
    "a.csv": 'Title,Authors,Year,DOI\nRéseaux à Genève,"Doe, J.; Roe, B.",2001,10.1234/a\n',
    "a.json": '[\n{"title": "Réseaux à Genève", "author": [{"family": "Doe", "given": "J"}], '
    '"issued": {"raw": "2001"}}\n]',
    "a.jsonl": '{"id": 1, "title": "Réseaux à Genève", "authors": ["J. Doe"], "year": 2001, '
    '"references": [{"title": "B"}]}\n',
    "a.txt": "Réseaux à Genève\n\nAbstract\nShort.\n\nSome text.\n\nReferences\n[1] One.\n",
    "a.md": "---\ntitle: Réseaux à Genève\ntags: [a, b]\n---\n# Head\n\nSome *text*.\n",
    "a.html": '<title>Réseaux à Genève</title><meta name="author" content="J. Doe">'
    "<nav><a>x</a></nav><main><p>Text.</p></main>",
}
NOT_UTF8_ONLY = sorted(SAMPLES.keys() - {"a.jsonl"})


def workbook_parts():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Title", "Year"])
    book.active.append(["Bees", 2001])
    book.save(content)
    with zipfile.ZipFile(content) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 0, 1, 5, 30])
        mark = bytes([rng.choice(b'{}[]()<>"\\,;:@#$%&=-. \t\n\r\0\x1b')])
        data[start:end] = rng.choice([b"", mark, mark, mark * 300, rng.randbytes(2), data[start:end] * 2])
    return bytes(data)


def check_outcome(load, name, data):
    try:
        items = load(name, data)
    except UnreadableError as error:
        # The last resort in `read` names the exception, and no reader should need it.
        assert "Error:" not in str(error), data
        return
    for item in items:
        assert item.line >= 1
        assert item.cause if isinstance(item, Problem) else item.title or item.abstract or item.text
        assert isinstance(item, Problem) or not set(item.title + item.abstract) & set("\0\x1b\n")


@pytest.mark.parametrize("name", SAMPLES)
def test_mutations(load, name):
    rng = random.Random(name)
    for _ in range(200):
        check_outcome(load, name, mutated(SAMPLES[name].encode(), rng))


def test_workbook_mutations(load):
    rng, parts = random.Random(1), workbook_parts()
    for _ in range(100):
        content, target = io.BytesIO(), rng.choice(["xl/worksheets/sheet1.xml", "xl/workbook.xml", None])
        with zipfile.ZipFile(content, "w") as archive:
            for name, data in parts.items():
                archive.writestr(name, mutated(data, rng) if name == target else data)
        check_outcome(load, "a.xlsx", content.getvalue() if target else mutated(content.getvalue(), rng))


@pytest.mark.parametrize("name", NOT_UTF8_ONLY)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n")])
def test_saved_forms_give_the_same_record(load, name, encoding, line_end):
    records = load(name, SAMPLES[name].replace("\n", line_end), encoding)
    assert records == load(name, SAMPLES[name])
    assert [record.title for record in records] == ["Réseaux à Genève"]


@pytest.mark.parametrize("title", ["Alexandre côté", "Электрические сети", "电力网络"])
def test_utf8_is_never_taken_for_another_encoding(load, title):
    assert load("a.csv", f"title\n{title}\n")[0].title == title


@pytest.mark.parametrize("suffix", sorted(SUFFIXES))
def test_empty_missing_and_binary_files(load, tmp_path, suffix):
    with pytest.raises(UnreadableError, match="empty"):
        load(f"a{suffix}", b"")
    with pytest.raises(UnreadableError, match="no such file"):
        list(read(tmp_path / f"missing{suffix}"))
    with pytest.raises(UnreadableError):
        load(f"b{suffix}", b"\x89PNG\0\0" + random.Random(1).randbytes(2000))


@pytest.mark.parametrize("name", SAMPLES)
def test_is_document(tmp_path, name):
    (tmp_path / name.upper()).write_text(SAMPLES[name], encoding="utf-8")
    assert is_document(tmp_path / name.upper()) == (name in ("a.txt", "a.md", "a.html"))


@pytest.mark.parametrize("name", sorted(SAMPLES.keys() - {"a.txt", "a.md", "a.html"}))
@pytest.mark.parametrize("other", ["export.txt", "export", "export.2", "export.ris", "export.xls", "export.xml"])
def test_an_export_under_any_ending(load, tmp_path, name, other):
    assert load(other, SAMPLES[name], "utf-16") == load(name, SAMPLES[name])
    assert not is_document(tmp_path / other)


def test_a_workbook_under_any_ending(load, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.csv", "w") as archive:
        for name, data in workbook_parts().items():
            archive.writestr(name, data)
    assert [record.title for record in read(tmp_path / "a.csv")] == ["Bees"]


def test_prose_under_an_unknown_ending_is_refused(load):
    with pytest.raises(UnreadableError, match="not a kind of file"):
        load("a.rst", "Bees\n\nWe counted bees.")


@pytest.mark.parametrize(
    "entry",
    [
        "Bees {0}\nDoe J.\nABSTRACT: We counted.\nDOCUMENT TYPE: Article\n\n",
        "{0}: Doe J. Bees. Bee J. 2001;1:2. PMID: 12{0}.\n\n",
        "Doe, J. (200{0}). Bees. Bee Journal, 1, 2-3.\n\n",
        "XT: Bees {0}\nXA: Doe J\n\n",
    ],
)
def test_many_records_in_an_unknown_layout_are_not_one_paper(load, entry):
    with pytest.raises(UnreadableError, match="lists many papers"):
        load("a.txt", "".join(map(entry.format, range(1, 7))))


def test_a_paper_with_labels_and_references_is_one_paper(load):
    references = "".join(f"Doe, J. (200{year}). Bees. PMID: 12{year}\n\n" for year in range(9))
    text = f"Title: Bees\n\nAbstract: We counted.\n\nAbstract: Wir zählten.\n\nMany.\n\nReferences\n\n{references}"
    (record,) = load("a.txt", text)
    assert (record.title, len(record.references)) == ("Bees", 9)


def test_the_examples_load_whole():
    records = list(read(Path(__file__).parents[2] / "examples" / "papers.jsonl"))
    assert len(records) > 30
    assert all(isinstance(r, Record) and r.authors and r.year and r.text and r.references for r in records)
