import pytest

from tests.pdf_builder import BOLD, Sheet, write_paper
from tests.sources.pdf.samples import ABSTRACT, BODY, TITLE, read_one

FAMILIES = ["Abara", "Brandt", "van Cleef", "Dahl", "Eze", "Fontaine", "Gill", "Hakimi"] * 5
WORKS = [
    f"{family}, A. and Roe, B. ({1980 + at}). Counting insects{' on steep and windy slopes' * (at % 5)}. "
    f"Field Notes, {at}:1–9."
    for at, family in enumerate(FAMILIES)
]
STYLES = {
    "bracketed": ("[{number}] {work}", {"hang": 14, "after": 0}),
    "numbered": ("{number}. {work}", {"after": 0}),
    "keyed": ("[AR{number}] {work}", {"hang": 30}),
    "hanging": ("{work}", {"hang": 12, "after": 0}),
    "indented": ("{work}", {"indent": 12, "after": 0}),
    "spaced": ("{work}", {"after": 6}),
    "plain": ("{work}", {"after": 0}),
}


def write(tmp_path, style, columns, heading="References", appendix=""):
    form, layout = STYLES[style]
    entries = [form.format(number=number, work=work) for number, work in enumerate(WORKS, 1)]
    sheet = Sheet(tmp_path / "paper.pdf", running_head="Bees on railways", numbered=True)
    sheet.paper(title=TITLE, abstract=ABSTRACT, paragraphs=BODY, columns=columns)
    sheet.write(heading, 12, BOLD)
    for entry in entries:
        sheet.write(entry, 9, **layout)
    if appendix:
        sheet.y -= 12
        sheet.write(appendix, 12, BOLD)
        sheet.write(BODY[0])
    return read_one(sheet.save()), entries


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("style", STYLES)
def test_entries(tmp_path, style, columns):
    record, entries = write(tmp_path, style, columns)
    assert record.references == entries
    assert record.text.endswith(BODY[-1])


@pytest.mark.parametrize("heading", ["7. REFERENCES", "Literature Cited", "Bibliographie", "Список литературы", ""])
def test_headings(tmp_path, heading):
    record, entries = write(tmp_path, "bracketed", 2, heading)
    assert record.references == entries


@pytest.mark.parametrize("heading", ["Appendix A. More plots", "A Further Plots"])
def test_appendix_is_body(tmp_path, heading):
    record, entries = write(tmp_path, "hanging", 1, appendix=heading)
    assert record.references == entries
    assert record.text.endswith(f"{BODY[-1]}\n{heading}\n{BODY[0]}")


def test_the_word_alone_starts_no_list(tmp_path):
    record = read_one(write_paper(tmp_path / "a.pdf", title=TITLE, abstract=ABSTRACT, paragraphs=["References", *BODY]))
    assert record.references == []
    assert BODY[0] in record.text


def test_small_list_on_the_first_page(tmp_path):
    sheet = Sheet(tmp_path / "letter.pdf")
    sheet.paper(title=TITLE, paragraphs=BODY[:3])
    entries = [f"{work} doi:10.5555/cited" for work in WORKS[:3]]
    sheet.write("References", 10, BOLD)
    for entry in entries:
        sheet.write(entry, 8, hang=10)
    record = read_one(sheet.save())
    assert (record.references, record.doi) == (entries, "")
