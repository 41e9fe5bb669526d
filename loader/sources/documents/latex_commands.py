"""What LaTeX's common commands mean for the text. Any other is dropped, and its arguments stay."""

import re


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


TITLE = _commands("title Title TITLE icmltitle articletitle papertitle mlsystitle aistatstitle")
AUTHOR = _commands("author Author authors AUTHOR icmlauthor mlsysauthor aistatsauthor coltauthor name")
ABSTRACT = _commands("abstract Abstract ABSTRACT abst")
BIBLIOGRAPHY = _commands("bibliography nobibliography addbibresource addglobalbib addsectionbib")
HEADINGS = _commands("part chapter section subsection subsubsection paragraph subparagraph addchap addsec frametitle")
OWN_PARAGRAPH = HEADINGS | _commands("caption subtitle keywords keyword")
FOOTNOTES = _commands("footnote footnotetext endnote sidenote")
# Those of LaTeX, natbib, biblatex, apacite, harvard and csquotes. The others only set a style.
CITING = re.compile(
    r"\\(?!(?:Declare|At|New|new|bib|def|set|mcite[a-z]))"
    r"(?:[A-Za-z]*[Cc]ite(?!m|authoryear|[a-z]*(?:style|text$|font|form|punct|sep|index|reset|dash|left|right|mid))"
    r"[A-Za-z]*|(?:text|block)cquote|bibentry)"
)
# How many of each command's arguments are no prose.
SILENT = {
    name: count
    for count, names in {
        1: "label ref eqref pageref autoref cref Cref vref nameref subref crefrange index includegraphics includepdf "
        "usepackage RequirePackage documentclass bibliographystyle vspace hspace pagestyle thispagestyle "
        "pagenumbering color textcolor colorbox rowcolor cellcolor cline cmidrule graphicspath hypersetup "
        "captionsetup lstset tikzset pgfplotsset geometry includeonly selectlanguage foreignlanguage todo marginpar "
        "thanks date affil affiliation affiliations address institute institution inst orcid orcidID orcidlink "
        "ead IEEEauthorblockA IEEEauthorrefmark IEEEmembership IEEEcompsocitemizethanks authornote titlenote fnref "
        "corref tnoteref thanksref fntext cortext tnotetext altaffiliation altaffilmark authorrunning titlerunning "
        "shorttitle shortauthors icmltitlerunning markright ccsdesc bibinfo bibfield BibitemShut natexlab "
        "scalebox rotatebox raisebox parbox phantom hphantom vphantom lstinputlisting verbatiminput ensuremath "
        "stepcounter refstepcounter newcounter newlength theoremstyle linespread hyphenation setcitestyle "
        "citestyle si unit fontfamily hypertarget hyperlink href@noop",
        2: "setlength addtolength setcounter addtocounter multicolumn multirow resizebox rule markboth fontsize "
        "newtheorem icmlaffiliation icmlcorrespondingauthor defcitealias numberwithin DeclareMathOperator "
        "addtocontents inputminted SI qty",
        3: "definecolor addcontentsline newenvironment renewenvironment NewDocumentCommand RenewDocumentCommand",
    }.items()
    for name in _commands(names)
}
SILENT_ENVIRONMENT = re.compile(
    r"\\begin\{(?:equation|(?:fl|x)?align(?:at)?|(?:IEEE)?eqnarray|gather|multline|(?:display|d)?math|tikzpicture"
    r"|tikzcd|(?:ps)?picture|algorithmic)\}"
)
# Their arguments are widths, columns and the like.
LAYOUT_ENVIRONMENT = re.compile(
    r"\\begin\{(?:\w*tab(?:ular|le|u)\w*|array|minipage|\w+figure|multicols|thebibliography|mcitethebibliography"
    r"|list|adjustbox|adjustwidth|spacing|column|otherlanguage|CJK)\}"
)
# They keep their meaning here, however a draft redefines their looks.
STRUCTURE = BIBLIOGRAPHY | HEADINGS | _commands("title author abstract cite citep citet bibitem item par input and")
