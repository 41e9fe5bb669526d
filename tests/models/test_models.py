import math

import numpy as np
import polars as pl
import pytest
from scipy import sparse

from kg.loader.arrays import best_columns, dense_product
from kg.loader.models.fitted import features, fit, weigh_papers
from kg.loader.models.topics.descriptions import SCHEMA, with_given_names
from kg.loader.records import TopicName
from kg.loader.text.tokens import Wording, tokenize
from tests.corpus import records


def weighed(rows, *known):
    return weigh_papers(tokenize(pl.DataFrame(rows).select("title", "abstract", "text"), Wording()), *known)


def bodies(*texts):
    return [{"title": "", "abstract": "", "text": text} for text in texts]


def test_tfidf_weights_match_a_calculation_by_hand():
    papers = weighed(bodies("coral, coral, algae", "algae, tide"))
    weights = dict(zip(papers.counted.vocabulary["name"], papers.weights.toarray()[0], strict=True))
    coral, algae = (1 + math.log(2)) * math.log(3 / 1.5), math.log(3 / 2.5)
    length = math.hypot(coral, algae)
    assert weights == pytest.approx({"coral": coral / length, "algae": algae / length, "tide": 0})


def test_later_papers_add_terms_and_change_none():
    first = weighed(bodies("coral, algae", "algae, tide")).counted.vocabulary
    later = weighed(bodies("algae, urchin"), first, 2).counted.vocabulary
    assert later.head(first.height).equals(first)
    assert later["name"][first.height :].to_list() == ["urchin"]


@pytest.fixture(scope="module")
def themed():
    papers = weighed(records(120, themes=4))
    models = fit(papers, topics=4)
    return papers, models, features(papers, models, None)


def test_lda_recovers_planted_themes(themed):
    shares = themed[2].lda ** 2
    main = shares.argmax(axis=1).reshape(-1, 4)
    assert (main == main[0]).all()
    assert sorted(main[0]) == [0, 1, 2, 3]
    assert shares.sum(axis=1) == pytest.approx(1, abs=1e-4)


def test_lsi_finds_the_leading_singular_values(themed):
    papers, models, _ = themed
    matrix = papers.weights[:, models.lsi.terms].toarray()
    found = np.linalg.norm(matrix @ models.lsi.basis, axis=0)
    assert found[:4] == pytest.approx(np.linalg.svd(matrix, compute_uv=False)[:4], rel=0.01)


def test_a_given_name_follows_its_words_and_no_other_topic():
    def topics(*word_lists):
        rows = [("lda", at, "auto", words.split(), [], 0.0) for at, words in enumerate(word_lists)]
        return pl.DataFrame(rows, schema=SCHEMA, orient="row")

    given = [TopicName("Reefs", ["coral", "reef", "algae", "lagoon"])]
    moved = topics("sleep nap", "algae soil", "reef coral tide")
    assert with_given_names(moved, given)["name"].to_list() == ["auto", "auto", "Reefs"]
    assert with_given_names(topics("sleep nap"), given)["name"].to_list() == ["auto"]


@pytest.mark.parametrize(("width", "count"), [(0, 3), (2, 5), (50, 20), (1283, 20), (40_001, 60)])
def test_best_columns_agrees_with_sorting(width, count):
    scores = np.random.default_rng(width).random((7, width))
    assert best_columns(scores, count).tolist() == np.argsort(-scores, axis=1)[:, :count].tolist()


@pytest.mark.parametrize("density", [0, 0.01, 0.6])
def test_dense_product_agrees_with_scipy(density):
    rows, postings = (
        sparse.random_array(shape, density=density, format="csr", dtype=np.float32, rng=1)
        for shape in ((40, 300), (300, 900))
    )
    assert np.allclose(dense_product(rows, postings), (rows @ postings).toarray(), rtol=1e-4)
