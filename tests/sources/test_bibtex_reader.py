import pytest

from kg.loader.records import Name, Problem
from kg.loader.sources.exports.latex import to_text

LIBRARY = r"""% A comment with an address, me@example.org
@String{reef = "Reef"}
@Comment{jabref-meta: databaseType:bibtex;}
@ARTICLE{one,
  Author = {M{\"o}ller, Jan
            Erik and {World Health Organization} and Ana {Ruiz Soto} and others},
  title = "The {DNA} of corals", % checked
  % note = {dropped},
  journal = REEF # { Letters}, month = jul, year = 2019, pages = {3--9},
  doi = {10.1234/A\_B}, keywords = {coral, {heat, dry}},
}
@online{one, title = {A page}, subtitle = {Part I}, date = {2021-03-04}, url = {https://example.org/~a_b}}
@inproceedings(part, title = {A talk}, crossref = {Whole}, eprint = {2101.01234v2})
@proceedings{whole, title = {The meeting}, year = {2005}, doi = {10.1234/whole}}
"""


def test_a_library(load):
    article, page, talk, _ = load("a.bib", LIBRARY)
    assert article.authors == [
        Name("Möller", "Jan Erik"),
        Name("World Health Organization"),
        Name("Ruiz Soto", "Ana"),
    ]
    assert (article.id, article.line, article.title, article.year) == ("one", 4, "The DNA of corals", 2019)
    assert (article.venue, article.pages, article.doi) == ("Reef Letters", "3-9", "10.1234/a_b")
    assert article.tags == ["coral", "heat, dry"]
    assert (page.id, page.title, page.year, page.url) == (
        "one",
        "A page: Part I",
        2021,
        "https://example.org/~a_b",
    )
    assert (talk.venue, talk.year, talk.doi, talk.arxiv) == ("The meeting", 2005, "", "2101.01234")


@pytest.mark.parametrize(
    "broken",
    [
        "@article{b, title = {Unclosed,\n year = 2001}",
        "@article{b, title = {No comma}\n year = {2001}}",
        "@article{b, year = 2001\n title = {No comma}}",
        "@article{b, title {No sign}}",
        "@article{b, year = 2001}",
        "article{b,\n title = {No at sign}}",
    ],
)
def test_a_broken_entry_costs_no_other(load, broken):
    items = load("a.bib", f"@book{{a, title={{First}}}}\n{broken}\n@book{{c, title={{Last}}}}")
    assert [item.line for item in items if isinstance(item, Problem)] == [2]
    assert [item.title for item in items if not isinstance(item, Problem)] == ["First", "Last"]


def test_entries_that_real_exports_write(load):
    text = """@article{,title={No key}, keywords={a}, keywords={b}}
    @misc{Doe 2020,title={A space}}
    @article{
      title = {No comma}, year = {2020}}"""
    records = load("a.bib", text)
    assert [record.title for record in records] == ["No key", "A space", "No comma"]
    assert records[0].tags == ["a", "b"]


def test_cited_references_of_web_of_science(load):
    (record,) = load(
        "a.bib",
        "@article{ WOS:1,\nTitle = {{T}},\nCited-References = {Doe J, 1983, J A.\n   {[}Anonymous], 2005, B.},\n}",
    )
    assert record.references == ["Doe J, 1983, J A.", "[Anonymous], 2005, B."]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\"o \'{e} {\c c} \v{S} Mart{\'\i}n {\ss} \o{} {\L}", "ö é ç Š Martín ß ø Ł"),
        (r"\emph{in vivo} {\it x} \textbf{y}", "in vivo x y"),
        (r"50\% \& 5% & A\_b {\textless}", "50% & 5% & A_b <"),
        (r"$k$-means, $\alpha \leq 1$, $x_1$, $\frac{a}{b}$", r"k-means, α ≤ 1, $x_1$, $\frac{a}{b}$"),
        (r"from $5 to $6, CO$_{\textrm{2}}$", "from $5 to $6, CO2"),
        (
            r"Navier--Stokes---``so'' Fig.~1, ~5 mg, a-->b, use --help",
            "Navier–Stokes—“so” Fig. 1, ~5 mg, a-->b, use --help",
        ),
        (r"\ourmethod is \url{a.org/~b}", r"\ourmethod is a.org/~b"),
    ],
)
def test_latex(latex, text):
    assert to_text(latex) == text


@pytest.mark.parametrize(
    ("field", "names"),
    [
        (
            "Full Text:files/1/a.pdf:application/pdf;Snapshot:files/2/s.html:text/html;B:b.PDF:application/pdf",
            ["files/1/a.pdf", "b.PDF"],
        ),
        (r":a\_b\;c\:d.pdf:PDF", ["a_b;c:d.pdf"]),
        ("FOLDER/a b.pdf;FOLDER/c.pdf", ["a b.pdf", "c.pdf"]),
        (r":ROOTLESS/M{\"{u}}ller{\_}1.pdf:pdf", ["Müller_1.pdf"]),
        (r"PDF:C\:\\Users\\me\\a.pdf:application/pdf", ["a.pdf"]),
        (r":C$\backslash$:/Users/me/a.pdf:pdf", ["a.pdf"]),
        (r"C:\Users\me\a.pdf", ["a.pdf"]),
        (":https\\://example.org/a.pdf:PDF", []),
    ],
)
def test_file_fields(load, tmp_path, field, names):
    paths = [tmp_path / name for name in names]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    field = field.replace("FOLDER", str(tmp_path)).replace("ROOTLESS", str(tmp_path)[1:])
    (record,) = load("a.bib", f"@article{{a, title={{T}}, file={{{field}}}}}")
    assert record.attachments == list(map(str, paths))
