"""pypdfium2 on all cores, scikit-learn's TF-IDF with word pairs and SVD, tomotopy, and sparse-dot-topn."""

from typing import Any

import numpy as np
import tomotopy
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sparse_dot_topn import sp_matmul_topn

from benchmarks.rivals import ranking
from benchmarks.rivals.corpus import CORES, Run, read_texts
from benchmarks.rivals.floor import read_pdf

_SWEEPS = 200


def topic_weights(texts: list[str], vocabulary: set[str]) -> Any:
    model = tomotopy.LDAModel(k=ranking.topic_count(len(texts)), seed=0)
    added = []
    for at, text in enumerate(texts):
        if words := [word for word in ranking.WORD.findall(text.lower()) if word in vocabulary]:
            model.add_doc(words)
            added.append(at)
    model.train(_SWEEPS, workers=CORES)
    weights = np.zeros((len(texts), model.k), np.float32)
    weights[added] = [document.get_topic_dist() for document in model.docs]
    return weights


def nearest_sparse(vectors: Any) -> list[list[int]]:
    top = sp_matmul_topn(vectors, vectors.T.tocsr(), ranking.NEIGHBOURS + 1, sort=True, n_threads=CORES)
    rows = np.split(top.indices, top.indptr[1:-1])
    return [row[row != at][: ranking.NEIGHBOURS].tolist() for at, row in enumerate(rows)]


def main() -> None:
    run = Run()
    with run.stage("read"):
        texts = read_texts(run.corpus, read_pdf)
    with run.stage("tfidf"):
        fewest = ranking.fewest_papers_per_term(len(texts))
        vectorizer = TfidfVectorizer(
            token_pattern=ranking.WORD.pattern,
            stop_words="english",
            ngram_range=(1, 2),
            min_df=fewest,
            max_df=0.5 if fewest > 1 else 1.0,
            sublinear_tf=True,
            dtype=np.float32,
        )
        tfidf = vectorizer.fit_transform(texts)
        terms = vectorizer.get_feature_names_out()
        is_word = np.array([" " not in term for term in terms])
    with run.stage("lsi"):
        lsi = TruncatedSVD(ranking.lsi_dimensions(*tfidf.shape), n_iter=2, random_state=0).fit_transform(tfidf)
    with run.stage("lda"):
        lda = topic_weights(texts, set(terms[is_word]))
    with run.stage("sentences"):
        words = terms[is_word]
        sentences = [
            ranking.key_sentences(text, dict(zip(words[row.indices], row.data.tolist(), strict=True)))
            for text, row in zip(texts, tfidf[:, is_word], strict=True)
        ]
    with run.stage("neighbours"):
        neighbours = {
            "tfidf": nearest_sparse(tfidf),
            "lsi": ranking.nearest(ranking.unit_rows(lsi)),
            "lda": ranking.nearest(np.sqrt(lda)),
        }
    run.finish(papers=len(texts), sentences=sentences, neighbours=neighbours)


if __name__ == "__main__":
    main()
