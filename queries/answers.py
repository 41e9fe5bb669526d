"""The shapes of the answers: plain dictionaries, the same as `--format json` prints."""

from typing import Any, TypedDict

from kg.loader.records import Finding as Finding

Row = dict[str, Any]


class Brief(TypedDict):
    id: str
    title: str
    authors: list[str]
    year: int | None
    venue: str | None


class Listed(Brief):
    tags: list[str]
    added: str


class Listing(TypedDict):
    total: int  # on all pages
    papers: list[Listed]


class Weighted(Brief):
    weight: float


class Neighbour(Weighted):
    rank: int


class Reasons(TypedDict):
    why: str  # the others, in a line
    phrases: list[str]
    shared_authors: list[str]
    shared_references: list[str]
    cited: bool  # the paper or draft asked about cites this one
    citing: bool  # this one cites the paper asked about


class Hit(Neighbour, Reasons):
    gist: str | None
    weak: bool  # no nearer than unrelated texts come by chance; `why` says so too


class Nearest(TypedDict):
    total: int  # the papers that have anything in common with what was asked about
    hits: list[Hit]


class Match(Neighbour):
    gist: str | None
    sentence: str
    words: list[str]  # the parts of the sentence that match
    weak: bool  # it lacks most of the query
    why: str  # what it has of the query, if it is weak


class Found(TypedDict):
    total: int  # on all pages
    is_boolean: bool  # otherwise one of its words is enough for a match
    notes: list[str]  # where the query may not say what was meant
    matches: list[Match]


class Step(Brief, Reasons):
    step: int
    gist: str | None
    weight: float | None  # of the link from the paper before


class FullRecord(Listed):
    volume: str | None
    issue: str | None
    pages: str | None
    kind: str | None
    doi: str | None
    arxiv: str | None
    url: str | None
    file: str | None
    aliases: list[str]
    pmid: str | None
    issn: str | None
    publisher: str | None
    editors: list[str]
    times_cited: int | None
    families: list[str]  # the family name of each author
    editor_families: list[str]
    edition: str | None  # the venue with its ordinal or volume, where `venue` names the whole series
    notes: str | None
    further: list[str]  # fields that only exports need, as `isbn=…`
    abstract: str | None
    gist: str | None


class KeySentence(TypedDict):
    rank: int
    position: int
    score: float
    text: str


class WeightedWord(TypedDict):
    word: str
    weight: float


class TopicWeight(TypedDict):
    model: str
    id: str
    name: str
    weight: float


class PaperPage(FullRecord):
    key_sentences: list[KeySentence]  # best first; sort by `position` for reading order
    words: list[WeightedWord]
    topics: list[TopicWeight]
    lsi: list[float]
    similar: dict[str, list[Neighbour]]  # by model
    references: list[str]
    cites: list[Brief]
    cited_by: list[Brief]
    merges: list[str]


class Reference(TypedDict):
    text: str
    id: str | None  # of the library's paper that it names
    title: str | None  # of that paper
    doi: str | None
    arxiv: str | None


class Topic(TypedDict):
    id: str
    number: int
    name: str
    papers: int
    share: float
    coherence: float
    words: list[str]
    field: int | None  # the group of related LDA topics that it is in
    field_name: str | None


class Person(TypedDict):
    id: str
    name: str
    papers: int


class WeightedPerson(Person):
    weight: float


class YearShare(TypedDict):
    year: int
    share: float


class TopicPage(Topic):
    weights: list[float]
    top_papers: list[Weighted]
    top_authors: list[WeightedPerson]
    by_year: list[YearShare]


class Trend(TypedDict):
    id: str
    name: str
    share: float
    change: float  # in share, per year
    by_year: list[YearShare]


class AuthorPage(TypedDict):
    id: str
    name: str
    spellings: list[str]
    papers: list[Brief]
    topics: list[TopicWeight]
    coauthors: list[Person]
    kindred: list[WeightedPerson]


class Expert(TypedDict):
    paper: str
    rank: int
    author: str
    author_id: str
    score: float
    closest: str  # the title of the author's nearest paper
    weak: bool  # even that paper is a weak match


class Skipped(TypedDict):
    file: str
    line: int | None
    cause: str


class Merged(TypedDict):
    id: str
    title: str
    merged: list[str]


class Doubtful(Brief):
    likelihood: float  # from 0 to 1
    reason: str
    other_id: str
    other_title: str
    other_authors: list[str]
    other_year: int | None
    other_venue: str | None


class Candidate(Hit):
    abstract: str | None
    is_conflicting: bool  # it has both `include` and `exclude`, as after a merge


class Stretch(TypedDict):
    decisions: int
    included: int


class Screened(TypedDict):
    screened: int
    included: int
    excluded: int
    undecided: int


class ScreeningProgress(Screened):
    papers: int
    skipped: int  # of the undecided, in this session
    stretch: int  # decisions in each but the last of the stretches
    stretches: list[Stretch]  # in the order of the decisions
    excluded_in_a_row: int
    decided_elsewhere: int  # by a tag or an import, so in no known order and in no stretch


class ImportedDecision(TypedDict):
    outcome: str  # new, same, overwritten, conflicting or unmatched
    id: str | None
    decision: str
    title: str
    line: int | None
    cause: str


class SourceCounts(TypedDict):
    source: str
    records: int
    distinct: int  # without its own duplicates
    only_here: int  # of the distinct, those that no other source found
    gone: int  # of the records, those that it no longer holds
    attached: int  # full texts and notes, which are not among the records


class Overlap(TypedDict):
    source: str
    other: str
    shared: int


class Flow(Screened):
    """records - duplicates - removed = the papers = included + excluded + undecided"""

    records: int
    duplicates: int
    removed: int
    conflicting: list[str]  # of the undecided, those with both `include` and `exclude`
    by_source: list[SourceCounts]
    overlap: list[Overlap]
    merge_reasons: dict[str, int]


class Status(Flow):
    library: str
    graph: str
    papers: int
    authors: int
    words: int
    topics: int
    citations: int
    first_year: int | None
    last_year: int | None
    models: list[str]
    sources: list[str]
    merged: list[Merged]
    updated: list[Finding]  # by the last change to each file
    held_back: list[Finding]  # by a removal
    gone: list[Finding]  # from their sources, and still in the library
    doubtful: int  # pairs that may be one paper
    skipped: list[Skipped]
    notes: list[str]
