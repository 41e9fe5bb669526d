"""The fields that only exports need, and what each format calls them. The readers and the writers share these."""

from typing import NamedTuple


class Further(NamedTuple):
    bibtex: str
    ris: str  # without a tag, it is a line `name: value` under M2, which Zotero calls Extra
    csl: str  # without a variable, it goes under `custom`
    columns: str = ""  # its other names in tables and JSON


# The keys are those of `Description.further`, and head the columns of a CSV.
FURTHER = {
    "month": Further("month", "DA", "issued", "publishedmonth publicationmonth"),  # a number, or a season
    "day": Further("day", "DA", "issued"),
    "isbn": Further("isbn", "SN", "ISBN", "isbns"),
    "language": Further("language", "LA", "language", "languageoforiginaldocument langid"),
    "series": Further("series", "T3", "collection-title", "seriestitle bookseriestitle"),
    "series_number": Further("seriesnumber", "SV", "collection-number"),
    "book_edition": Further("edition", "ET", "edition"),
    "place": Further("address", "CY", "publisher-place", "placepublished publishercity"),
    "short_title": Further("shorttitle", "ST", "title-short"),
    "short_venue": Further("shortjournal", "J2", "container-title-short", "journalabbreviation"),
    "second_venue": Further("secondvenue", "C3", ""),  # RIS may name both a conference and its proceedings
    "event": Further("eventtitle", "", "event-title"),
    "genre": Further("type", "M3", "genre", "thesistype reporttype"),
    "subtype": Further("entrysubtype", "TY", "type"),  # a key of SUBTYPES
    "section": Further("chapter", "SE", "section"),
    "page_count": Further("pagetotal", "", "number-of-pages", "numpages"),
    "volume_count": Further("volumes", "NV", "number-of-volumes"),
    "translators": Further("translator", "A4", "translator"),  # `Doe, Jane; Roe, Bo`
    "pmcid": Further("pmcid", "", "PMCID"),
    "accession": Further("accession", "AN", "archive_location", "accessionnumber"),
    "archive": Further("archive", "DB", "archive"),
    "library_catalog": Further("librarycatalog", "DP", "source"),
    "call_number": Further("callnumber", "CN", "call-number"),
    "accessed": Further("urldate", "Y2", "accessed", "accessdate"),  # an ISO date
    "rights": Further("copyright", "", ""),
    "printed_note": Further("note", "M2", "note"),  # part of the citation, unlike the user's notes
    "database_notes": Further("annote", "N1", ""),  # what a database put among the user's notes
}
# Their names in BibTeX or CSL mean other things in a table.
AMBIGUOUS = frozenset({"address", "type", "note", "annote", "source", "issued", "copyright"})


class Subtype(NamedTuple):
    kind: str
    ris: str
    labels: str = ""  # in BibLaTeX, Zotero and EndNote


# Kinds of work that BibTeX does not tell apart, by their names in CSL.
SUBTYPES = {
    "article-magazine": Subtype("article", "MGZN", "magazinearticle magazine"),
    "article-newspaper": Subtype("article", "NEWS", "newspaperarticle newspaper"),
    "entry-encyclopedia": Subtype("incollection", "ENCYC", "encyclopediaarticle inreference"),
    "entry-dictionary": Subtype("incollection", "DICT", "dictionaryentry"),
    "webpage": Subtype("misc", "ELEC", "online"),
    "post-weblog": Subtype("misc", "BLOG", "blogpost"),
    "software": Subtype("misc", "COMP", "computerprogram"),
    "dataset": Subtype("misc", "DATA"),
    "patent": Subtype("misc", "PAT"),
    "standard": Subtype("misc", "STAND"),
    "speech": Subtype("misc", "SLIDE", "presentation"),
    "map": Subtype("misc", "MAP"),
    "graphic": Subtype("misc", "ART", "artwork"),
    "motion_picture": Subtype("misc", "MPCT", "film movie video videorecording"),
    "song": Subtype("misc", "SOUND", "audio audiorecording"),
    "personal_communication": Subtype("misc", "PCOMM", "email icomm"),
    "legal_case": Subtype("misc", "CASE", "jurisdiction"),
    "legislation": Subtype("misc", "STAT", "statute"),
    "bill": Subtype("misc", "BILL"),
    "hearing": Subtype("misc", "HEAR"),
}
# RIS and CSL tell these from a doctoral thesis and a book only by their genre.
GENRES = {"mastersthesis": "Master's thesis", "proceedings": "Conference proceedings"}
# Their university or institute is their venue, and their publisher in RIS and CSL.
ISSUED_BY_VENUE = ("phdthesis", "mastersthesis", "techreport")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
