"""The formats in which each line of a record starts with a tag. `paths.py` explains how `fields` is written."""

from typing import NamedTuple

from kg.loader.sources.further_fields import FURTHER


class TaggedFormat(NamedTuple):
    sign: str  # matches the start of a line that only this format has; ASCII, since it is also sought in bytes
    tag: str  # matches what stands before a value, with the tag as its group
    once: str  # tags that a record has only once, so that a second starts the next record
    fields: dict[str, str]  # without these, the tags are names such as a table's columns have
    listed: str = ""  # tags with a value on each line. Those of other tags are wrapped.


_DOI = r"~((?:^|doi\.org/|doi:\s?)10\.\d.+)"  # for tags that hold other things too
_WITHOUT_STOP = r"~^(.*[^.])"  # PubMed and Ovid put a full stop after every title
_EXTRA_LINES = ["arxiv", *(name for name, each in FURTHER.items() if not each.ris)]

RIS = TaggedFormat(
    sign=r"[ \t]*(?:TY {1,3}-|ty  -|ER  -)",
    tag=r"[ \t]*([A-Z][A-Z0-9](?=[^\S\n]{1,3}[-–](?:\s|$)|  -)|[a-z][a-z0-9](?=  -\s))[^\S\n]+[-–]",
    once="TY",
    listed="AU A1 A2 A3 A4 ED KW CR L1 L4",
    fields={
        **{name: each.ris for name, each in FURTHER.items() if each.ris not in ("", "TY", "DA", "SN", "N1")},
        **{name: rf"M2~^{name}:\s(.+)" for name in _EXTRA_LINES},
        "printed_note": rf"M2~^(?!(?:{'|'.join(_EXTRA_LINES)}):\s)(.+)",
        "month": r"DA~^([^\W\d].*)",
        "place": "CY [TY=^CONF].C1~^([^;]{1,60})$",
        "series": "T3 [TY=BOOK|RPRT][PB=.][EP=^$].T2",
        "series_number": "SV [TY=BOOK].M1",
        "second_venue": "[TY=^CONF].C3",
        "kind": "TY",
        "id": "ID",
        "title": "TI T1 CT [TY=BOOK].BT [TY=BOOK].T2 TT ST",
        "authors": "AU A1",
        # Ovid's PsycInfo lists the cited authors under A2.
        "editors": "ED [TY=BOOK].A3 [TY=CHAP|BOOK|CONF|CPAPER|ENCYC|DICT|JOUR][DB=^(?!.*Psyc)].A2",
        "year": "PY Y1 DA YR",
        "venue": "JF T2 JO BT JA J2 J1 [TY=CONF|CPAPER].C3",
        "volume": "VL VO",
        "issue": r"IS [TY=RPRT|PAT].SN~^(?!\d{4}-?\d{3}[\dX]\b|[\d-]{9}[\dX-]{1,8}\b)(.+)",
        "first_page": "SP",
        "last_page": "EP",
        "doi": f"DO DI L3{_DOI} M3{_DOI} L2{_DOI} L1{_DOI} UR{_DOI}",
        "pmid": r"PM [DB=Embase|Medline].C5 [DB=Scopus].C2 C3~PUBMED\s(\d+) AN~MEDLINE:(\d+) [DP=NLM|PubMed].AN "
        "[DB=^(PubMed|MEDLINE|cmedm)].AN [DB=Ovid.MEDLINE].ID",
        "url": "UR LK",
        "issn": "SN",
        # Web of Science omits the line break before PU.
        "publisher": "PB PU " + " ".join(rf"{tag}~PU\s\s-\s([^\n]+)" for tag in ("AD", "C3", "FU", "FX")),
        "times_cited": "TC",
        "abstract": "AB N2",
        "tags": "KW",
        "references": "CR [DB=Psyc].M1~(.{25,})",
        "attachments": "L1 L4",
        "notes": "N1 RN",
    },
)
MEDLINE = TaggedFormat(  # from PubMed and ERIC
    sign=r"PMID ?- *\d|(?:OWN|FAU|JT ) - ",
    tag=r"(?=.{4}[-–]|(?:PMID|ISSN|ISBN) -)([A-Z]{2,4}) *[-–]",
    once="PMID OWN TI",
    fields={
        "kind": "[OWN=ERIC].PT =article",
        "id": r"OID~^(E[JD]\d+)",
        "title": f"TI{_WITHOUT_STOP} TT{_WITHOUT_STOP} BTI",
        "authors": "FAU AU",
        "collective_authors": "CN",
        "editors": "FED ED",
        "year": "DP",
        "venue": "JT TA BTI",
        "volume": "VI",
        "issue": "IP",
        "pages": "PG",
        "doi": rf"LID~(\S+)\s+\[doi AID~(\S+)\s+\[doi [OWN=ERIC].AID{_DOI}",
        "pmid": "PMID",
        "url": "LID~^(http.+)",
        "issn": "IS ISSN",
        "publisher": "PB",
        "abstract": "AB OAB",
        "tags": "OT MH~([^/]+)",
        "language": "LA",
        "isbn": "ISBN",
        "short_venue": "TA",
        "pmcid": "PMC",
    },
)
OVID = TaggedFormat(
    sign=r"VN {1,2}- Ovid|<\d+\.? ?>\s+[A-Z]{2} {1,2}- ",
    tag=r"([A-Z]{2}) {1,2}[-–]",
    once="VN TI",
    listed="AU FA MH SH KW",
    fields={
        "kind": "PT",
        "title": f"TI{_WITHOUT_STOP}",
        "authors": "FA AU",
        "year": r"YR DP SO~\b((?:19|20)\d\d)\b(?!.*\b(?:19|20)\d\d\b)",
        # The source reads `Reef Letters. 12(3):101-9, 2021 Feb.`
        "venue": r"JN JT SO~^([^\[]+?)\.\s+(?:Vol|\(?\d)",
        "volume": r"VO VI SO~\.\s+(?:Vol\.?\s?)?(\d+)\s?[(:]",
        "issue": r"IP SO~\d\s?\((\d[\d-]*)\)",
        "pages": r"PG SO~(?:[\d)]:|\bpp\.?\s)(\w+(?:-\w+)?)",
        "doi": "DO DI",
        "pmid": "PM [DB=MEDLINE].UI",
        "issn": "IS",
        "publisher": "PB",
        "abstract": "AB",
        "tags": "KW MH~([^/]+) SH~([^/]+)",
    },
)
WEB_OF_SCIENCE = TaggedFormat(
    sign=r"PT [A-Za-z]+ *\n+[A-Z][A-Z0-9] |FN [^\n]+\n+VR 1",
    tag=r"([A-Z][A-Z0-9])(?: |$)",
    once="PT",
    listed="AF AU CA BE ED CR",
    fields={
        "kind": "DT PT",
        "title": "TI Z1 FT",
        "authors": "AF AU CA",
        "editors": "BE ED",
        "year": "PY EA YR",
        "venue": "SO",
        "volume": "VL",
        "issue": "IS",
        "first_page": "BP",
        "last_page": "EP",
        "doi": "DI DO",
        "pmid": "PM",
        "issn": "SN EI",
        "publisher": "PU",
        "times_cited": "TC Z9",
        "abstract": "AB Z4",
        "tags": "DE ID",
        "references": "CR",
        "month": "PD",
        "language": "LA",
        "isbn": "BN",
        "series": "SE",
        "place": "PI",
        "accession": "UT",
    },
)
ENDNOTE = TaggedFormat(  # also from CNKI, Google Scholar and ACM
    sign=r"%[0TA] \S[^\n]*\n+%[0-9A-Z+] ",
    tag=r"%(\S)(?: |$)",
    once="0 T",
    listed="A E K >",
    fields={
        "kind": "0",
        "title": "T Q",
        "authors": "A",
        "editors": "E",
        "year": "D 8",
        "venue": "J B",
        "volume": "V",
        "issue": "N",
        "pages": "P",
        "doi": f"R U{_DOI}",
        "pmid": "[W=NLM|PubMed].M",
        "url": "U",
        "issn": "@",
        "publisher": "I",
        "abstract": "X",
        "tags": "K",
        "attachments": ">",
        "notes": "<",
        "extra": "Z",
        "language": "G",
        "book_edition": "7",
        "place": "C",
        "short_title": "!",
        "accession": "M",
    },
)
REFWORKS = TaggedFormat(  # also from CNKI
    sign=r"RT [A-Z][^\n]*\n+[A-Z][A-Z0-9] ",
    # Only its own tags, since a line of an abstract may start with any two capitals.
    tag=r"(A[1-6BDNV]|C[DLNR]|D[BOS]|ED|F[DO]|I[DPS]|J[FO]|K1|L[AKL]|NO|O[LPT]|P[BP]|PMC?ID|R[DT]|S[FLNPRT]|T[1-3]"
    r"|U(?:L|\d\d?)|VO|vo|W[PTV]|YR)(?: |$)",
    once="RT T1",
    listed="A1 A2 K1",
    fields={
        "kind": "RT",
        "title": "T1 OT",
        "authors": "A1",
        "editors": "[RT=Book|Conference].A2",
        "year": "YR FD",
        "venue": "JF T2 JO",
        "volume": "VO",
        "issue": "IS",
        "first_page": "SP",
        "last_page": "OP",
        "doi": "DO",
        "pmid": "PMID",
        "url": "UL LK",
        "issn": "SN",
        "publisher": "PB",
        "abstract": "AB",
        "tags": "K1",
        "notes": "NO",
    },
)
COCHRANE = TaggedFormat(
    sign=r"ID: +C[DN]-?\d+|Record #\d+ of \d+\s+[A-Z]{2}: ",
    tag=r"([A-Z]{2}|DOI):(?: |$)",
    once="ID TI",
    fields={
        "kind": "PT",
        "id": "ID",
        "title": "TI",
        "authors": "AU",
        "year": "YR",
        "venue": "SO",
        "volume": "VL",
        "issue": "NO",
        "pages": "PG",
        "doi": "DOI",
        "pmid": r"PM XR~PUBMED\s(\d+)",
        "url": "US",
        "issn": "SN",
        "publisher": "PB",
        "abstract": "AB",
        "tags": "KY",
    },
)
NOTE_EXPRESS = TaggedFormat(  # from CNKI and Wanfang
    sign=r"\{(?:Reference Type|Title)\}:",
    tag=r"\{([^{}\n]+)\}:",
    once="REFERENCE_TYPE TITLE",
    fields={},
)
LABELLED = TaggedFormat(  # CNKI's own text, ProQuest's, and EndNote's "Show All Fields"
    sign=r"DataType: ?\d|(?:SrcDatabase|Title)-[^ -~\t\n]+:|Reference Type: +[A-Z]"
    r"|ProQuest document ID: |Report Information from ProQuest",
    # Not the headings within an abstract.
    tag=r"(?!(?i:background|objective|aim|purpose|method|design|result|finding|conclusion))"
    r"([A-Z][\w /()'-]{1,40})(?:：|:(?!//))",
    once="DATATYPE REFERENCE_TYPE TITLE TITLE-题名 SRCDATABASE-来源库",
    fields={},
)
FORMATS = (RIS, MEDLINE, OVID, WEB_OF_SCIENCE, ENDNOTE, REFWORKS, COCHRANE, NOTE_EXPRESS, LABELLED)
SIGNS = "|".join(f"({each.sign})" for each in FORMATS)
