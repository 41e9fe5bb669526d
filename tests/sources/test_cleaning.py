import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.loader.text.cleaning import clean
from kg.loader.text.identifiers import find_arxiv, find_doi


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("eﬃcient ﬂow\0", "efficient flow"),
        ("Sch¨olkopf, Pe˜na, Mart´ın, ´Ecole, Universit`a", "Schölkopf, Peña, Martín, École, Università"),
        ("Fran¸cois, Franc¸ois", "François, François"),
        ("\x1b[31mred\x1b[0m \x1b]0;name\x07text", "red text"),
        ("soft\xadly\u200b\ud800 no\xa0break", "softly no break"),
        ("re\u0301seau\r\nnext\fpage", "réseau\nnext\npage"),
    ],
)
def test_repairs(text, cleaned):
    assert clean(text) == cleaned


@pytest.mark.parametrize("text", ["it´s O´Neil", "run `echo` now", "x˜n + ˆy", "m² ½ µ", "сеть 电网 می\u200cروم\n\tx"])
def test_leaves_alone(text):
    assert clean(text) == text


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters()))
def test_result_is_normal_and_has_no_controls(text):
    cleaned = clean(text)
    assert unicodedata.is_normalized("NFC", cleaned)
    assert not any(unicodedata.category(c) in ("Cc", "Cs") for c in cleaned if c not in "\n\t")


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("10.1/AB", "10.1/ab"),
        ("https://doi.org/10.1/ab", "10.1/ab"),
        ("http://dx.doi.org/10.1234%2FAb?via=feed", "10.1234/ab"),
        ("(see doi:10.1234/S01(20)3-4).", "10.1234/s01(20)3-4"),
        ("10.1234/(SICI)12:3<45::AID-X>3.0.CO;2-1", "10.1234/(sici)12:3<45::aid-x>3.0.co;2-1"),
        ("a dose of 10.5/kg, or 110.1234/5", ""),
        ("10.1234/.", ""),
    ],
)
def test_doi(text, doi):
    assert find_doi(text) == doi


@pytest.mark.parametrize(
    ("text", "arxiv"),
    [
        ("arXiv preprint arXiv:2101.01234v3 [cs.LG]", "2101.01234"),
        ("https://arxiv.org/pdf/0704.0001v2.pdf", "0704.0001"),
        ("10.48550/arXiv.2101.01234", "2101.01234"),
        ("CoRR, abs/2101.01234", "2101.01234"),
        ("arXiv:math.GT/0309136", "math/0309136"),
        ("hep-th/9901001", "hep-th/9901001"),
        ("a mass of 2101.01234 kg", ""),
    ],
)
def test_arxiv(text, arxiv):
    assert find_arxiv(text) == arxiv
