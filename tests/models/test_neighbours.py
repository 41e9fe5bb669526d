import numpy as np
import pytest

from kg.loader.models.similarity.approximate import approximate_neighbours
from kg.loader.models.similarity.index import NOISE, scanning, similarities
from kg.loader.models.similarity.neighbours import exact_neighbours, updated_neighbours
from kg.loader.parallel import over_threads
from kg.loader.pipeline import load
from kg.queries import Library
from tests.corpus import records, write_records


@pytest.fixture(scope="module")
def evidence(tmp_path_factory):
    folder = tmp_path_factory.mktemp("neighbours")
    load(write_records(folder / "papers.jsonl", records(600, themes=8)), folder / "library")
    return Library(folder / "library").answer(lambda snapshot: snapshot.ranker.evidence)


@pytest.fixture(scope="module")
def all_scores(evidence):
    return {
        model: scores - np.diag(scores.diagonal())
        for model, scores in similarities(evidence, scanning(evidence)).items()
    }


def assert_is_the_top(neighbours, all_scores):
    for model, (papers, weights) in neighbours.items():
        best = -np.sort(-all_scores[model], axis=1)[:, :20]
        assert np.allclose(weights, best * (best > NOISE), atol=1e-5), model
        assert np.allclose(
            np.take_along_axis(all_scores[model], papers, axis=1)[weights > 0],
            weights[weights > 0],
            atol=1e-5,
        )


def test_scores_are_symmetric_and_at_most_one(all_scores):
    for scores in all_scores.values():
        assert np.allclose(scores, scores.T, atol=1e-5)
        assert scores.max() <= 1 + 1e-5


def test_the_block_search_is_exact(evidence, all_scores):
    assert_is_the_top(exact_neighbours(evidence, over_threads), all_scores)


@pytest.mark.parametrize("seed", range(4))
def test_an_update_equals_a_new_search(evidence, all_scores, seed):
    rng = np.random.default_rng(seed)
    before, after = (np.sort(rng.permutation(evidence.size)[rng.integers(30) :]) for _ in range(2))
    old_rows = np.where(np.isin(after, before), np.searchsorted(before, after), -1)
    old_rows[rng.integers(len(after), size=5)] = -1
    old = exact_neighbours(evidence.take(before), over_threads)
    updated = updated_neighbours(evidence.take(after), old, old_rows, over_threads)
    assert_is_the_top(updated, {model: scores[np.ix_(after, after)] for model, scores in all_scores.items()})


def test_the_approximate_search_finds_nearly_all_with_exact_weights(evidence, all_scores):
    for model, (papers, weights) in approximate_neighbours(evidence, over_threads).items():
        assert np.allclose(np.take_along_axis(all_scores[model], papers, axis=1), weights, atol=1e-5)
        twentieth = np.sort(all_scores[model], axis=1)[:, -20, None]
        assert (weights >= twentieth - 1e-5).mean() >= 0.95
