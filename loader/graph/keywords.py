"""The tables of keywords and venues. The spellings of one keyword become one node."""

import polars as pl

from kg.loader.text.folding import word_set
from kg.loader.text.words import word_key

_NO_PLURALS = word_set("aids ards lens mems mers news nirs pcos sars")
_LONGEST_KEYWORD, _LONGEST_VENUE = 200, 1000  # characters, so that any index in Neo4j can hold a name
# MeSH and Emtree put these after a heading, as in `Migraine Disorders/*drug therapy`. `HIV/AIDS` has none.
_SUBHEADINGS = (
    "abnormalities|administration (?:&|and) dosage|adverse (?:effects|drug reaction)|agonists|analysis|biosynthesis|"
    "analogs (?:&|and) derivatives|anatomy (?:&|and) histology|antagonists (?:&|and) inhibitors|blood(?: supply)?|"
    "cerebrospinal fluid|chemical synthesis|chemically induced|chemistry|classification|complications?|congenital|"
    "contraindications|cytology|deficiency|diagnosis|diagnostic (?:imaging|use)|(?:diet |drug |radio)?therapy|"
    "drug effects|economics|education|embryology|enzymology|epidemiology|ethics|ethnology|etiology|genetics|"
    "growth (?:&|and) development|history|immunology|injuries|innervation|instrumentation|metabolism|methods|"
    "isolation (?:&|and) purification|legislation (?:&|and) jurisprudence|microbiology|mortality|nursing|"
    "organization (?:&|and) administration|parasitology|pathogenicity|pathology|pharmacokinetics|pharmacology|"
    "physiology|physiopathology|poisoning|prevention (?:&|and) control|psychology|radiation effects|radiography|"
    "rehabilitation|secondary|secretion|side effect|standards|statistics (?:&|and) numerical data|surgery|"
    "supply (?:&|and) distribution|therapeutic use|toxicity|transmission|transplantation|trends|ultrasonography|"
    "ultrastructure|urine|veterinary|virology"
)
_MESH_MARKS = rf"(?: ?/ ?\*?(?:{_SUBHEADINGS})\*?)+$"


def _words(text: pl.Expr) -> pl.Expr:
    """In lower case. `C++` and `C#` keep their signs."""
    plain = text.str.normalize("NFKC").str.to_lowercase().str.replace_all("['’]", "")
    return plain.str.extract_all(r"[\p{L}\p{M}\p{N}]+[+#]*")


def _heading(tag: pl.Expr) -> pl.Expr:
    """Without subheadings, and without the star of a main subject, which PubMed puts last. `A*` keeps its own."""
    return tag.str.replace(_MESH_MARKS, "").str.replace(r"^\*(\w)|(\w{3}|\))\*$", "${1}${2}").str.strip_chars()


def _keyword_key(name: pl.Expr) -> pl.Expr:
    word = pl.element()
    singular = pl.when(word.is_in(list(_NO_PLURALS))).then(word).otherwise(word_key(word))
    return _words(name).list.eval(singular).list.join("")


def _nodes(uses: pl.DataFrame) -> pl.DataFrame:
    """The commonest spelling names a node. One in capitals counts for less, the less it is like an acronym."""
    name = pl.col("name")
    discount = pl.when(name == name.str.to_uppercase()).then((name.str.len_chars().clip(3) - 2.0) ** 2).otherwise(1)
    best = uses.group_by("kg_id", "name").len().sort("kg_id", discount / pl.col("len"), "name")
    return best.unique("kg_id", keep="first", maintain_order=True).drop("len")


def keywords(ids: pl.Series, tags: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The nodes and the edges, from each paper's list of keywords."""
    uses = pl.DataFrame({"source": ids, "tag": tags}).explode("tag").drop_nulls()
    known = uses.select(pl.col("tag").unique()).with_columns(name=_heading(pl.col("tag")))
    known = known.with_columns(kg_id=_keyword_key(pl.col("name"))).filter(
        pl.col("kg_id") != "",
        pl.col("name").str.len_chars() <= _LONGEST_KEYWORD,
    )
    uses = uses.join(known, on="tag", maintain_order="left").unique(
        ["source", "kg_id"], keep="first", maintain_order=True
    )
    return _nodes(uses), uses.select("source", target="kg_id", kg_position=pl.cum_count("kg_id").over("source"))


def venues(ids: pl.Series, names: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The nodes and the edges. The papers of one venue already agree on its name."""
    uses = pl.DataFrame({"source": ids, "name": names.str.head(_LONGEST_VENUE)})
    uses = uses.with_columns(kg_id=_words(pl.col("name")).list.join(" ")).filter(pl.col("kg_id") != "")
    return _nodes(uses), uses.select("source", target="kg_id")
