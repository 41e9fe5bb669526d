"""The decisions in ASReview's and Rayyan's exports."""

import pytest


def ris(*lines):
    return "TY  - JOUR\nTI  - Bees\n" + "".join(f"{line}\n" for line in lines) + "ER  - \n"


def table(columns, *cells):
    return f"title,{columns}\n" + "".join(f"Bees {number},{cell}\n" for number, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("included", ["1", "0", ""]),
        ("label_included", ["1.0", "0.0", "-1"]),
        ("label,asreview_ranking", ["1,1", "0,2", ",3"]),
        ("included,asreview_label", ["0,1", "1,0", "1,"]),
        ("tags,asreview_label", ["; exclude,1", "; include,0", ","]),
    ],
)
def test_asreviews_columns(load, columns, cells):
    assert [record.tags for record in load("a.csv", table(columns, *cells))] == [["include"], ["exclude"], []]


@pytest.mark.parametrize(
    ("column", "cells"), [("label", "10"), ("include", "10"), ("included", "107"), ("included", ["yes", "adults"])]
)
def test_other_data_is_no_decision(load, column, cells):
    assert not any(record.tags for record in load("a.csv", table(column, *cells)))


@pytest.mark.parametrize(
    ("notes", "tags", "own"),
    [
        (["ASReview_relevant", "ASReview_prior", "Mine"], ["include"], "Mine"),
        (["<p>ASReview_irrelevant</p>", 'asreview_note: "Too old"', "asreview_group_id: 3"], ["exclude"], "Too old"),
        (["ASReview_not_seen", "ASReview_validate_relevant"], [], ""),
        (['RAYYAN-INCLUSION: {"A"=>"Included", "B"=>"Included"} | RAYYAN-LABELS: x,y z'], ["x", "y z", "include"], ""),
        (['Mine | RAYYAN-INCLUSION: {"A"=>false} | RAYYAN-EXCLUSION-REASONS: old'], ["reason: old", "exclude"], "Mine"),
        (['RAYYAN-INCLUSION: {"A"=>"Included", "B"=>"Excluded"}'], [], ""),
        (['RAYYAN-INCLUSION: {"A"=>"Included", "B"=>"Maybe"} | USER-NOTES: {"B"=>["Odd, \\"x\\""]}'], [], 'Odd, "x"'),
        (["ASReview_irrelevant", 'RAYYAN-INCLUSION: {"kg"=>"Included"}'], ["exclude"], ""),
        (['ASReview_relevant RAYYAN-INCLUSION: {"kg"=>"Included"} | RAYYAN-INCLUSION: {"A"=>"Maybe"}'], [], ""),
    ],
)
def test_marks_in_notes(load, notes, tags, own):
    (record,) = load("a.ris", ris(*(f"N1  - {note}" for note in notes)))
    assert (record.tags, record.notes) == (tags, own)


def test_a_later_decision_replaces_the_keyword(load):
    assert load("a.ris", ris("KW  - include", 'N1  - RAYYAN-INCLUSION: {"A"=>"Excluded"}'))[0].tags == ["exclude"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'key,title,notes\nrayyan-1,Bees," RAYYAN-INCLUSION: {""A""=>""Excluded""}"\n'),
        ("a.bib", '@article{rayyan-1, title={Bees}, note={RAYYAN-INCLUSION: {"A"=>"Excluded"}}}'),
        ("a.bib", r"@article{rayyan-1, title={Bees}, note={RAYYAN-INCLUSION: {\"A\"=>\"Excluded\"}}}"),
    ],
)
def test_rayyans_other_formats(load, name, text):
    (record,) = load(name, text)
    assert (record.tags, record.notes, record.further) == (["exclude"], "", {})
