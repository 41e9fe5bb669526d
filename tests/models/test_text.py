import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.loader.models.fitted import summaries, weigh_papers
from kg.loader.text.cleaning import clean
from kg.loader.text.sentences import split_sentences
from kg.loader.text.tokens import Wording, tokenize

PLAIN = Wording()


def frame(text="", title="", abstract=""):
    return pl.DataFrame({"title": [title], "abstract": [abstract], "text": [text]})


def terms(text, wording=PLAIN):
    tokens = tokenize(frame(text), wording)
    return dict(zip(tokens.terms["name"], tokens.counts.sum(axis=0).tolist(), strict=True))


@pytest.mark.parametrize(
    "sentences",
    [
        ["The samples are i.i.d. Gaussian variables.", "We estimate their mean."],
        ["The samples are i.i.d.", "We estimate their mean."],
        ["Smith et al. (2001) and J. R. Doe agree, e.g. Fig. 3 shows it.", "Others differ!"],
        ["It holds for each set X.", "Then the error is 0.5 or less.", "“Why?”", "Nobody knows."],
        ["Сеть работает.", "Это важно."],
        ["산호가 죽는다.", "물이 따뜻하다."],
        ["HER2- tumours differ in short- versus long-term survival."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    assert split_sentences(frame(" ".join(sentences)))["sentence"].to_list() == sentences


def test_a_sentence_that_repeats_the_abstract_counts_once():
    found = split_sentences(frame("Reefs bleach. Algae leave.", abstract="Reefs bleach."))
    assert found["sentence"].to_list() == ["Reefs bleach.", "Algae leave."]


def test_spellings_of_a_word_are_counted_together_under_the_usual_one():
    found = terms(
        "Networks, networks and a network. Semi-supervised, semi-supervised or semisupervised SVMs, SVM, SVM."
    )
    assert (found["networks"], found["semi-supervised"], found["SVM"]) == (3, 3, 3)


@pytest.mark.parametrize(
    "text", ["headache, headaches", "virus, viruses", "bias, biases", "movie, movies", "GPU, GPUs", "réseau, reseau"]
)
def test_a_plural_or_an_accent_makes_no_other_word(text):
    assert list(terms(text).values()) == [2]


def test_acronyms_are_words_even_where_they_spell_a_stop_word():
    assert set(terms("ALS AND THE WHO, who see B12 in 3D")) == {"ALS", "WHO", "B12", "3D"}


def test_a_synonym_takes_only_what_it_names():
    assert terms("GA, GAs, gas", Wording(synonyms={"GA": "evolution"})) == {"evolution": 2, "gas": 1}
    assert "网络" in terms("神经网路很好", Wording(synonyms={"网路": "网络"}))


def test_pairs_stop_at_punctuation_stop_words_and_sentence_ends():
    found = terms("Coral reefs bleach, algae of lagoons. Tides rise")
    assert {name for name in found if " " in name} == {"coral reefs", "reefs bleach", "tides rise"}


def test_formulas_and_numbers_give_no_words():
    assert set(terms("The loss f(x)=Σw_i Gˆm is 0.53 in x and hs.")) == {"loss"}


def test_words_in_other_scripts_stay_whole():
    assert {"réseaux", "électriques", "нейронные", "神经", "网络"} <= set(
        terms("les réseaux électriques, нейронные, 神经网络")
    )


def test_the_users_stop_words_and_synonyms_apply():
    wording = Wording(["patient", "et cetera"], {"support vector machine": "SVM"})
    assert terms("Patients, et cetera, and Support Vector Machines or an SVM.", wording) == {"SVM": 2}


def test_key_sentences_leave_out_references_formulas_and_fragments():
    prose = "We show that warm water bleaches coral reefs within four weeks."
    debris = [
        "[3] A. Reef and B. Coral. Warm water bleaches coral reefs. In Proceedings of Reefs, pages 1-9, 2001.",
        "Coral reefs f(x) = Σ w_i x_i + b ≤ ε with warm water x ∈ X.",
        "warm water bleaches coral reefs and so on and",
        "We thank the coral reefs fund for warm water support.",
    ]
    found = summaries(weigh_papers(tokenize(frame("\n".join([*debris, prose]), title="Coral reefs"), PLAIN)))
    assert found["sentences"][0].to_list() == [prose]


def test_the_summary_prefers_news_to_a_repetition():
    first = "Warm water bleaches branching corals on shallow lagoon reefs."
    again = "On shallow lagoon reefs warm water bleaches branching corals."
    news = "Tidal currents cool the massive colonies at night."
    found = summaries(weigh_papers(tokenize(frame(abstract=f"{first} {again} {news} Tidal currents matter."), PLAIN)))
    assert news in found["sentences"][0].to_list()[:2]


def test_the_gist_states_the_contribution():
    claim = "We propose a warning for coral bleaching that sums heat stress over several weeks."
    abstract = f"Reefs are under threat all over the world today. {claim} It was tried on forty reefs in three summers."
    assert (
        summaries(weigh_papers(tokenize(frame(title="Heat stress warning", abstract=abstract), PLAIN)))["gist"][0]
        == claim
    )


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.text(st.sampled_from("ab Ab. \n-é神,()’1İß") | st.characters(), max_size=80),
        min_size=3,
        max_size=3,
    )
)
def test_any_text_gives_one_row_and_terms_with_distinct_names(parts):
    weighed = weigh_papers(tokenize(frame(*map(clean, parts)), PLAIN))
    assert summaries(weighed).height == 1
    assert weighed.counted.vocabulary["name"].is_unique().all()
