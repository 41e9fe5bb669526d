import pytest

from kg.loader.errors import UnreadableError
from kg.loader.records import Name, Problem

RIS = """Provider: a database

TY  - JOUR
T1  - Corals in
  warm water
AU  - Peña, Ana
AU  - Reef Watch
PY  - 2019/08//
JO  - Reef Lett.
JF  - Reef Letters
SP  - 3
EP  - 9
DO  - https://doi.org/10.1234/AB
KW  - coral
heat
AB  - First part.
pH - a second line.
L1  - file://FOLDER/a%20b.pdf
L1  - files/c.pdf
N1  - References: Doe, J., A book (2001); Roe, B., Another (2002)
ER  -

2.
Link to the full text: https://example.org
TY  - CONF
TI  - No end tag
TY  - JOUR
PY  - 2001
ER  -
TY - BOOK
TI - Cut short"""


@pytest.mark.parametrize("name", ["a.ris", "a.txt"])
def test_ris(load, tmp_path, name):
    first, second, untitled, last = load(name, RIS.replace("FOLDER", str(tmp_path)), "utf-8-sig")
    assert (first.title, first.line, first.year, first.kind) == ("Corals in warm water", 3, 2019, "article")
    assert first.authors == [Name("Peña", "Ana"), Name("Reef Watch")]
    assert (first.venue, first.pages, first.doi) == ("Reef Letters", "3-9", "10.1234/ab")
    assert (first.tags, first.abstract) == (["coral", "heat"], "First part. pH - a second line.")
    assert first.attachments == [str(tmp_path / "a b.pdf"), str(tmp_path / "files/c.pdf")]
    assert first.references == ["Doe, J., A book (2001)", "Roe, B., Another (2002)"]
    assert (second.title, second.kind, last.title) == ("No end tag", "inproceedings", "Cut short")
    assert untitled == Problem("the record has no title, abstract or text", 27)


def test_a_file_that_is_not_ris(load):
    with pytest.raises(UnreadableError, match="not RIS"):
        load("a.ris", "<html>Please sign in</html>")


MEDLINE = """PMID- 123
DP  - 2020 Jan-Feb
TI  - Sleep and
      memory.
LID - e12 [pii]
LID - 10.1234/sleep [doi]
FAU - Doe, Jane A
AU  - Doe JA
CN  - Nap Trial Group
JT  - Sleep notes
MH  - *Sleep/drug effects/physiology/a long
      qualifier
OT  - naps

PMID- 124
TI  - Why?
AU  - Roe B
"""


@pytest.mark.parametrize("name", ["a.nbib", "a.txt"])
def test_medline(load, name):
    first, second = load(name, MEDLINE)
    assert (first.title, first.year, first.pmid, first.doi) == (
        "Sleep and memory",
        2020,
        "123",
        "10.1234/sleep",
    )
    assert first.authors == [Name("Doe", "Jane A."), Name("Nap Trial Group")]
    assert first.tags == ["naps", "Sleep"]
    assert (second.title, second.line, second.authors) == ("Why?", 15, [Name("Roe", "B.")])


def test_web_of_science_text(load):
    text = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Doe, J
   Roe, B
AF Doe, Jane
   Roe, Bo
TI Bees in
   town
DE wild bees; urban
   heat
CR Poe C, 2001, BEE J, V1, P2
   Low D, 2002, BEE J, V2, P3
PY 2018
ER

EF
"""
    (record,) = load("savedrecs.txt", text)
    assert (record.title, record.year, record.tags) == ("Bees in town", 2018, ["wild bees", "urban heat"])
    assert list(map(str, record.authors)) == ["Jane Doe", "Bo Roe"]
    assert len(record.references) == 2


def test_pubmed_xml(load):
    text = """<?xml version="1.0"?>
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>123</PMID><Article>
<Journal><JournalIssue><PubDate><Year>2020</Year></PubDate></JournalIssue><Title>Notes</Title></Journal>
<ArticleTitle>On <i>Apis</i>.</ArticleTitle>
<Abstract><AbstractText Label="AIM">To see.</AbstractText><AbstractText>We saw.</AbstractText></Abstract>
<AuthorList><Author><LastName>Doe</LastName><ForeName>Jane</ForeName></Author></AuthorList>
</Article></MedlineCitation><PubmedData><ReferenceList><Reference><Citation>Roe B. Bees.</Citation>
<ArticleIdList><ArticleId IdType="doi">10.1234/cited</ArticleId></ArticleIdList>
</Reference></ReferenceList></PubmedData></PubmedArticle>
<PubmedArticle></Oops>"""
    record, problem = load("a.xml", text)
    assert (record.title, record.line, record.year, record.abstract) == (
        "On Apis",
        3,
        2020,
        "AIM: To see. We saw.",
    )
    assert (record.authors, record.doi) == ([Name("Doe", "Jane")], "")
    assert record.references == ["Roe B. Bees. 10.1234/cited"]
    assert problem.line == 11
