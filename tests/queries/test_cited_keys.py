"""What a draft cites by key is marked as already cited."""

import pytest

from kg.loader.errors import KgError
from kg.loader.pipeline import NothingToLoadError, load
from kg.loader.progress import Progress
from kg.queries import Library
from kg.queries.exports.bibtex import to_bibtex
from tests.corpus import records, write_records
from tests.sources.word_files import write_docx

ROWS = records(8, themes=1)
ROWS[3]["id"], ROWS[4]["id"] = "Doe (2019)", "Doe-2019-"
TEXT = ROWS[0]["abstract"]
REPORT = {"id": "report", "title": "Bee census", "year": 2020, "abstract": ROWS[1]["text"]}


class Told(Progress):
    def __init__(self):
        super().__init__()
        self.messages = []

    def tell(self, message):
        self.messages.append(message)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    papers = write_records(folder / "papers.jsonl", [*ROWS, ROWS[5] | {"id": "twin"}, REPORT])
    with Library(load(papers, folder / "library").library) as library:
        yield library


def cited(library, *files, text=None):
    return {hit["id"] for hit in library.similar(files, text=text, k=20) if hit["cited"]}


def write_tex(folder, keys, bib):
    (folder / "refs.bib").write_text(bib)
    (folder / "draft.tex").write_text(rf"{TEXT} \cite{{{keys}}} \bibliography{{refs}}")
    return folder / "draft.tex"


def test_a_key_is_an_id_an_alias_or_the_key_of_an_export(library):
    assert cited(library, text=f"{TEXT} 5% \\citep{{p1,unknown}} % \\cite{{p2}}\n\\cite{{twin}}") == {"p1", "p5"}
    assert "@article{Doe-2019--2," in to_bibtex(ROWS)
    assert cited(library, text=rf"{TEXT} \cite{{Doe-2019--2}}") == {"Doe (2019)"}
    assert cited(library, text=rf"{TEXT} \cite{{Doe-2019-}}") == {"Doe-2019-"}
    assert cited(library, text=f"{TEXT} [see @p1, p. 3; -@p2], as @p6 says. Ask me@p7.") == {"p1", "p2", "p6"}


def test_the_drafts_own_entry_outranks_its_key(library, tmp_path):
    entries = [
        ROWS[1] | {"id": "p2"},
        ROWS[6] | {"title": "Another work by the same people"},
        ROWS[7] | {"title": f"{ROWS[7]['title']}: a field study", "year": 1970},
        ROWS[0],
    ]
    assert cited(library, write_tex(tmp_path, "p2,p6,p7", to_bibtex(entries))) == {"p1", "p7"}


def test_a_short_title_without_authors_needs_its_year(library, tmp_path):
    bib = "@misc{new, title={Bee Census}, year=2020}\n@misc{old, title={Bee Census}, year=2010}"
    assert cited(library, write_tex(tmp_path, "new", bib)) == {"report"}
    assert cited(library, write_tex(tmp_path, "old", bib)) == set()


def test_markdown_with_its_bibliography(library, tmp_path):
    (tmp_path / "refs.bib").write_text(to_bibtex([ROWS[1] | {"id": "mine"}, ROWS[0]]))
    (tmp_path / "a.md").write_text(f"---\nbibliography: refs.bib\n---\n{TEXT} [@mine; @p2] `@p6` <!-- @p7 -->")
    assert cited(library, tmp_path / "a.md") == {"p1", "p2"}


def test_latex_and_word_get_the_same_answers(library, tmp_path):
    author, work = ROWS[0]["authors"][0], ROWS[1]
    entry = f"{' and '.join(work['authors'])}. {work['title']}. {work['year']}."
    word = write_docx(tmp_path / "a.docx", "Bees", author, f"Abstract: {TEXT}", "References", entry)
    (latex := tmp_path / "a.tex").write_text(
        rf"\title{{Bees}}\author{{{author}}}\abstract{{{TEXT}}}\begin{{thebibliography}}{{1}}\bibitem{{x}}{entry}"
    )
    assert library.similar(word) == library.similar(latex) and cited(library, word) == {"p1"}
    experts = [expert["author"] for expert in library.experts(latex)]
    assert experts and author not in experts


def test_what_is_left_out_is_told(library, tmp_path):
    (tmp_path / "a.tex").write_text(rf"{TEXT} \input{{gone}} \cite{{p1}}")
    with Library(library.folder.path, progress=(told := Told())) as telling:
        assert cited(telling, tmp_path / "a.tex") == {"p1"}
    assert told.messages == ["In a.tex, gone.tex was left out: there is no such file."]
    with pytest.raises(KgError, match="There is no file"):
        library.similar(tmp_path / "gone.docx")


def test_a_load_takes_no_draft(tmp_path):
    (papers := tmp_path / "papers").mkdir()
    (papers / "mine.tex").write_text(TEXT)
    write_docx(papers / "mine.docx", TEXT)
    for source in (papers, papers / "mine.tex", papers / "mine.docx"):
        with pytest.raises(NothingToLoadError) as raised:
            load(source, tmp_path / "library")
        assert {problem.cause.partition(",")[0] for problem in raised.value.intake.skipped} == {"a draft"}
