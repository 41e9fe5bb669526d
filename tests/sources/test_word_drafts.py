import json
from base64 import b64encode
from zipfile import ZipFile

import pytest

from kg.loader.errors import UnreadableError
from kg.loader.sources.formats import read
from tests.sources.word_files import field, mark, opening, paragraph, run, write_docx

TITLE = "Foraging ranges of wild bumblebees"
REFERENCE = f"Doe, J. (2019). {TITLE}. Apidology"
OTHER = "Roe, B. (2001). Hives in winter. Bee World, 3, 1-9."
ITEM = {
    "title": TITLE,
    "author": [{"family": "Doe", "given": "Jane"}],
    "issued": {"date-parts": [["2019"]]},
    "container-title": "Apidology",
}
CSL = json.dumps({"citationItems": [{"id": 7, "itemData": ITEM}]})
ZOTERO = field(f" ADDIN ZOTERO_ITEM CSL_CITATION {CSL} ")
ENDNOTE = (
    "<EndNote><Cite><record><contributors><authors><author>Doe, Jane</author></authors></contributors><titles>"
    f"<title><style>{TITLE}</style></title><secondary-title>Apidology</secondary-title></titles>"
    "<dates><year>2019</year></dates></record></Cite></EndNote>"
)
SOURCES = (
    "<Source><Tag>Doe19</Tag><Author><Author><NameList><Person><Last>Doe</Last><First>Jane</First></Person></NameList>"
    f"</Author></Author><Title>{TITLE}</Title><Year>2019</Year><JournalName>Apidology</JournalName></Source>"
    "<Source><Tag>Unused</Tag><Title>Hives in winter</Title></Source>"
)


def control(tag, content):
    return f'<w:sdt><w:sdtPr><w:tag w:val="{tag}"/></w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>'


CITATIONS = {
    "Zotero": ZOTERO,
    "Mendeley Desktop": field(f"ADDIN CSL_CITATION {CSL}"),
    "Mendeley Cite": control(f"MENDELEY_CITATION_v3_{b64encode(CSL.encode()).decode()}", "{}").replace("{}", run("1")),
    "EndNote": field(f" ADDIN EN.CITE {ENDNOTE}"),
    "EndNote, encoded": field(" ADDIN EN.CITE.DATA ", b64encode(ENDNOTE.encode() + b"\0").decode()),
    "Word": field(r" CITATION Doe19 \l 1033 "),
    "Word, simple": rf'<w:fldSimple w:instr=" CITATION Doe19 \l 1033 ">{run("1")}</w:fldSimple>',
}


@pytest.fixture
def draft(tmp_path):
    return lambda *blocks, **parts: next(read(write_docx(tmp_path / "a.docx", *blocks, **parts), as_draft=True))


def test_a_manuscript_without_styles(draft):
    raised = run("1,2", '<w:vertAlign w:val="superscript"/>')
    cells = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in ("Species", "Reference"))
    found = draft(
        *("Original Article", "Abstract Bees", paragraph("Ann Lee", raised, " Bo van Dam", raised)),
        *("University of Leeds", "Zusammenfassung", "Background: Few.", "Results: Many.", "Keywords: bees"),
        *(paragraph("We coun", "ted."), f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"),
        *("Literaturverzeichnis", f"1. {OTHER}", "Figure legends", "A hive in 2020."),
    )
    assert (found.title, found.abstract) == ("Abstract Bees", "Background: Few. Results: Many.")
    assert list(map(str, found.authors)) == ["Ann Lee", "Bo van Dam"]
    assert found.references == [OTHER]
    assert found.text.endswith("We counted.\nSpecies Reference\nFigure legends\nA hive in 2020.")


def test_styles_count_by_their_english_names(draft):
    names = {"Titel": "Title", "U1": "heading 1", "V1": "toc 1"}
    styles = "".join(f'<w:style w:styleId="{key}"><w:name w:val="{name}"/></w:style>' for key, name in names.items())
    found = draft(
        *("Faculty of Biology", paragraph("Bees", style="Titel"), paragraph("Literature 3", style="V1")),
        *(paragraph("We count.", style="Abstract"), paragraph("Literature", style="U1"), "Much is known."),
        styles=styles,
    )
    assert (found.title, found.abstract, found.references) == ("Bees", "We count.", [])
    assert found.text == "Faculty of Biology\nLiterature\nMuch is known."


def test_tracked_changes_count_as_accepted(draft):
    note = '<w:r><w:footnoteReference w:id="{}"/></w:r>'.format
    notes = {1: paragraph("Kept note."), 2: paragraph("Lost note.", ZOTERO)}
    found = draft(
        "Bees",
        paragraph(
            *("We saw ", f"<w:ins>{run('many ')}</w:ins>", f"<w:del>{run('few ')}{note(2)}</w:del>"),
            *(f"<w:moveFrom>{run('wild ')}</w:moveFrom>", run("hidden ", "<w:vanish/>"), "bees.", note(1)),
        ),
        f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Lost row')}</w:tc></w:tr></w:tbl>",
        footnotes="".join(f'<w:footnote w:id="{key}">{text}</w:footnote>' for key, text in notes.items()),
    )
    assert (found.text, found.cited) == ("We saw many bees.\nKept note.", [])


@pytest.mark.parametrize("program", CITATIONS)
def test_embedded_citations(draft, program):
    citation = CITATIONS[program]
    found = draft("Bees", paragraph("They fly far ", citation, " often ", citation), sources=SOURCES)
    assert [work.reference for work in found.cited] == [REFERENCE] and not found.omissions
    deleted = citation.replace("<w:r>", "<w:del><w:r>").replace("</w:r>", "</w:r></w:del>")
    assert draft("Bees", paragraph("They fly far ", deleted), sources=SOURCES).cited == []


def test_a_generated_list_needs_no_heading_and_repeats_no_citation(draft):
    found = draft(
        *("Bees", paragraph("Far ", ZOTERO, field('ADDIN CSL_CITATION {"citationItems": [{'))),
        *(paragraph(opening(" ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY"), REFERENCE), OTHER, paragraph(mark("end"))),
        "The end.",
    )
    assert (len(found.cited), found.references, found.text) == (1, [OTHER], "Far [1][1]\nThe end.")
    assert found.omissions[0].startswith("1 of its embedded citations")


def test_files_that_cannot_be_read(tmp_path):
    old, whole = b"\xd0\xcf\x11\xe0" + bytes(600), write_docx(tmp_path / "whole.docx", "Bees").read_bytes()
    (tmp_path / "old.doc").write_bytes(old)
    (tmp_path / "locked.docx").write_bytes(old + "EncryptedPackage".encode("utf-16-le"))
    (tmp_path / "cut.docx").write_bytes(whole[:-200])
    write_docx(tmp_path / "broken.docx", "<w:p>")
    write_docx(tmp_path / "bomb.docx", "<w:p/>" * 2_000_000)
    ZipFile(tmp_path / "other.docx", "w").close()
    causes = {"old.doc": "save it as .docx", "locked.docx": "password", "cut.docx": "damaged"}
    causes |= {"broken.docx": "damaged", "bomb.docx": "unpacks to 11 MB", "other.docx": "no Word document"}
    for name, cause in causes.items():
        with pytest.raises(UnreadableError, match=cause):
            list(read(tmp_path / name, as_draft=True))
