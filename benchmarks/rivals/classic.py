"""pdfminer.six on all cores, then gensim's TF-IDF, LSI, and LDA at 10 passes."""

import logging
from pathlib import Path

import numpy as np
from gensim import corpora, matutils, models
from gensim.parsing.preprocessing import STOPWORDS
from pdfminer.high_level import extract_text

from benchmarks.rivals import ranking
from benchmarks.rivals.corpus import CORES, Run, read_texts

_PASSES = 10


def read_pdf(path: Path) -> str:
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    try:
        return extract_text(path)
    except Exception:  # pdfminer has no one error for a broken file
        return ""


def main() -> None:
    run = Run()
    with run.stage("read"):
        texts = read_texts(run.corpus, read_pdf)
    with run.stage("tfidf"):
        words = [[word for word in ranking.WORD.findall(text.lower()) if word not in STOPWORDS] for text in texts]
        dictionary = corpora.Dictionary(words)
        fewest = ranking.fewest_papers_per_term(len(texts))
        dictionary.filter_extremes(no_below=fewest, no_above=0.5 if fewest > 1 else 1)
        counts = [dictionary.doc2bow(paper) for paper in words]
        del words
        weighted = list(models.TfidfModel(dictionary=dictionary)[counts])
        tfidf = matutils.corpus2csc(weighted, len(dictionary), np.float32).T
    with run.stage("lsi"):
        dimensions = ranking.lsi_dimensions(len(texts), len(dictionary))
        model = models.LsiModel(weighted, dimensions, dictionary, dtype=np.float32, random_seed=0)
        lsi = tfidf @ model.projection.u
    with run.stage("lda"):
        # LdaMulticore keeps one core for itself, so it pays only from three.
        trainer, options = (models.LdaMulticore, {"workers": CORES - 1}) if CORES > 2 else (models.LdaModel, {})
        topics = ranking.topic_count(len(texts))
        model = trainer(counts, topics, dictionary, passes=_PASSES, eval_every=None, random_state=0, **options)
        lda = model.inference(counts)[0]
    with run.stage("sentences"):
        sentences = [
            ranking.key_sentences(text, {dictionary[term]: weight for term, weight in paper})
            for text, paper in zip(texts, weighted, strict=True)
        ]
    with run.stage("neighbours"):
        spaces = {"tfidf": tfidf, "lsi": ranking.unit_rows(lsi), "lda": ranking.unit_rows(np.sqrt(lda))}
        neighbours = {name: ranking.nearest(vectors) for name, vectors in spaces.items()}
    run.finish(papers=len(texts), sentences=sentences, neighbours=neighbours)


if __name__ == "__main__":
    main()
