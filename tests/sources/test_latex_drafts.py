import random

import pytest

from kg.loader.errors import UnreadableError
from kg.loader.sources.documents.latex import read_pasted
from kg.loader.sources.formats import read

ARTICLE = r"""\documentclass[11pt]{article}
\usepackage{natbib} % \title{Not this}
\newcommand{\method}{BeeCount\xspace}
\newcommand\habitat[2][urban]{#1 #2}
\def\be{\begin{equation}} \def\ee{\end{equation}}
\title[Short]{\method: bees\\ in \emph{towns}\thanks{Funded.}}
\author{J\"org M\"{u}ller$^{1}$ \quad Ann Lee\inst{2}\\ Leeds Beckett \and Fran\c{c}ois Roy\\ \texttt{roy@x.org}}
\begin{document}
\maketitle
\begin{abstract}
We count 5\% of % all
the bees.
\end{abstract}
\section*{Introduction}\label{sec:intro}
In \habitat{parks} and \habitat[rural]{fields}, CO$_2$ rises\footnote{Slowly.} by $\frac{a}{b}$ \citep[p.~3]{doe}.
\be x = y \ee
\begin{figure}[ht]\includegraphics[width=3cm]{hive.png}\caption{A Stra\ss e.}\end{figure}
\begin{tabular}{lr} Wasps & Ants \\[2pt] \end{tabular}
\end{document}
Notes to myself \cite{never}.
"""
ENTRY = "@article{doe, author={Doe, Jane}, title={Wild {B}ees}, journal=api, year=2019, crossref={vol}}\n"
BIB = f'@string{{api = "Apidology"}}\n{ENTRY}@book{{roe, title={{Hives}}}}\n@book{{vol, volume=3}}\n'
REFERENCE = "Doe, J. (2019). Wild Bees. Apidology, 3"


@pytest.fixture
def draft(tmp_path):
    def draft(text, files=(), name="main.tex"):
        for each, content in {**dict(files), name: text}.items():
            (path := tmp_path / "paper" / each).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, encoding="utf-8")
        return next(read(path, as_draft=True))

    return draft


def references(found):
    return {work.key: work.reference for work in found.cited}


def test_an_article(draft):
    found = draft(ARTICLE)
    assert (found.title, found.abstract) == ("BeeCount : bees in towns", "We count 5% of the bees.")
    assert list(map(str, found.authors)) == ["Jörg Müller", "Ann Lee", "François Roy"]
    assert found.text == "Introduction\nIn urban parks and rural fields, CO2 rises by .\nA Straße.\nWasps Ants\nSlowly."
    assert references(found) == {"doe": ""}


@pytest.mark.parametrize(
    "byline",
    [
        r"\author{\name Ann Lee \email a@x.org \\ \addr Carnegie Mellon \AND \name Bo Roy \email b@x.org}",
        r"\author{\IEEEauthorblockN{Ann Lee}\IEEEauthorblockA{Palo Alto}\and\IEEEauthorblockN{Bo Roy}}",
        r"\author*[1]{\fnm{Ann} \sur{Lee}}\email{a@x.org}\affil{Palo Alto}\author[2]{Bo~Roy\corref{c}}",
        r"\author{Ann Lee\textsuperscript{a},\\ Bo Roy$^2$\\ $^2$Royal Society, Burlington House}",
        r"\icmlauthor{Ann Lee}{x}\icmlauthor{Bo Roy}{y}",
    ],
)
def test_bylines(draft, byline):
    assert list(map(str, draft(rf"\title{{Bees}}{byline}").authors)) == ["Ann Lee", "Bo Roy"]


@pytest.mark.parametrize(
    "citing",
    [
        "\\cite{a, % c,\n b}",
        r"\citet*[see][p.~{[3]}]{a} \Citeauthor {b}",
        r"\parencites(all)()[1]{a}[2][3]{b}",
        r"\footcite{a} {c} \nocite{b}",
        r"\volcite[see]{2}[3]{a} \citeA<e.g.,>[p. 1]{b}",
        r"\textcquote[3]{a}{c} \[ x \text{\autocite{b}} \]",
        r"\cite{[See ]a,*b} \setcitestyle{c} \citetext{c}",
        r"\newcommand{\see}[2]{#1 \cite{#2}}\newcommand\unused{\cite{c}}\let\cp\citep \see{c}{a} \cp[c]{b}",
        "5\\% \\cite{a} \\url{x.org/a%20b} \\cite{b} \\\\% \\cite{c}\n",
        r"\cite{a}\iffalse \ifx\c\d \fi \cite{c} \else \cite{b} \fi",
        r"\newif\iflong \longtrue \iflong \cite{a,b} \else \cite{c} \fi",
        r"\begin{comment} \cite{c} \end{comment} \verb|\cite{c}| \deleted{\cite{c}} \replaced{\cite{a,b}}{\cite{c}}",
    ],
)
def test_citing_commands(draft, citing):
    assert list(references(draft(f"Bees {citing}"))) == ["a", "b"]


def test_the_bibliography_says_what_a_key_means(draft):
    bib = {"refs.bib": BIB}
    assert references(draft(r"Bees \cite{Doe,x}\bibliography{refs}", bib)) == {"Doe": REFERENCE, "x": ""}
    assert references(draft(r"\addbibresource[label=a]{refs.bib} Bees \nocite{*}", bib)).keys() == {"doe", "roe", "vol"}
    assert references(draft(r"\thesissetup{bibfile=refs} Bees \cite{doe}", bib)) == {"doe": REFERENCE}
    assert references(draft(r"Bees \cite{doe}", bib)) == {"doe": ""}
    embedded = rf"\begin{{filecontents*}}{{\jobname.bib}}{BIB}\end{{filecontents*}} Bees \cite{{doe}}"
    assert references(draft(embedded + r"\bibliography{\jobname}")) == {"doe": REFERENCE}


def test_printed_lists(draft):
    listed = r"""\begin{thebibliography}{9}\providecommand{\natexlab}[1]{#1}
        \bibitem[{Doe(2019)}]{doe} \bibinfo{author}{J.~Doe}. \newblock {\em Wild bees}, 2019.
        \bibitem{roe} B. Roe. Hives. \end{thebibliography}"""
    printed = {"doe": "J. Doe. Wild bees, 2019.", "roe": "B. Roe. Hives."}
    assert references(draft(rf"Bees \cite{{doe}} {listed}")) == printed
    assert references(draft(r"Bees \cite{doe}", {"main.bbl": listed})) == {"doe": printed["doe"]}
    biber = "\\entry{doe}{article}{}\n family={Doe},\n given={Jane},\n \\field{title}{Wild {B}ees}\n"
    biber += " \\field{journaltitle}{Apidology}\n \\field{volume}{3}\n \\field{year}{2019}\n\\endentry"
    assert references(draft(r"Bees \cite{doe}", {"main.bbl": biber})) == {"doe": REFERENCE}


def test_included_files_and_a_chapter_alone(draft):
    main = r"""\documentclass{book}\input{macros}\title{Thesis}\author{Ann Lee}
        \begin{document}\include{parts/one} \subfile{parts/two} \import{parts/}{end}\bibliography{refs}\end{document}"""
    files = {
        "macros.tex": r"\newcommand{\bee}{Bombus}",
        "refs.bib": BIB,
        "parts/one.tex": r"\chapter{Towns} \bee \cite{doe} \input parts/one \input{main}",
        "parts/two.tex": r"\documentclass[../main]{subfiles}\begin{document}Hives \cite{roe}\end{document}",
        "parts/end.tex": "Done. \\endinput Old.",
    }
    whole = draft(main, files)
    assert (whole.text, list(references(whole)), whole.omissions) == ("Towns\nBombus Hives Done.", ["doe", "roe"], [])
    chapter = draft(files["parts/one.tex"], name="parts/one.tex")
    assert (chapter.title, chapter.text, references(chapter)) == ("Towns", "Bombus", {"doe": REFERENCE})
    assert chapter.authors == whole.authors


def test_nothing_is_read_from_outside_the_folder(draft, tmp_path):
    for name, text in {"diary.tex": "Secret", "refs.bib": BIB}.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "paper").mkdir()
    (tmp_path / "paper/link.tex").symlink_to(tmp_path / "diary.tex")
    found = draft(
        rf"\title{{T}} Bees \input{{../diary}} \input{{{tmp_path}/diary}} \input{{link}} \import{{..}}{{diary.tex}}"
        r"\cite{doe} \bibliography{../refs}"
    )
    assert (found.text, references(found)) == ("Bees", {"doe": ""})
    assert [each.endswith("outside the draft's folder") for each in found.omissions] == [True] * 5
    assert read_pasted(rf"Bees \input{{{tmp_path}/diary}}").text == "Bees"


def test_limits(draft, tmp_path):
    assert draft(r"\def\a{Bees \a}\a").title == "Bees"
    doubling = "".join(rf"\def\{b}{{\{a}\{a}}}" for a, b in zip("abcdefghijklmnop", "bcdefghijklmnopq", strict=True))
    with pytest.raises(UnreadableError, match="macros expand"):
        draft(rf"\def\a{{{'bee ' * 1000}}}{doubling}\q")
    with (tmp_path / "paper/huge.tex").open("wb") as file:
        file.truncate(40 << 20)
    with pytest.raises(UnreadableError, match="limit of 32 MB"):
        draft(r"\input{huge}")


@pytest.mark.parametrize(
    "damage",
    ["{", "}}", "$", r"\[", r"\cite{", r"\emph[", r"\iffalse", r"\begin{align}", r"\begin{verbatim}", "{" * 999],
)
def test_broken_latex_keeps_its_text(draft, damage):
    found = draft(f"\\title{{T}} Before {damage}\n\nAfter \\cite{{doe}}")
    assert "Before" in found.text and "After" in found.text and "doe" in references(found)


def test_any_jumble_of_latex_is_read():
    rng = random.Random(0)
    pieces = [
        *ARTICLE.replace("\\", " \\").replace("{", " { ").split(),
        "\\",
        "#",
        "\n\n",
        r"\let",
        r"\bibitem",
        r"\fi",
    ]
    for _ in range(500):
        jumble = "".join(rng.choices(pieces, k=30))
        assert "opening" in read_pasted(f"opening {jumble}").text or r"\begin{document}" in jumble
