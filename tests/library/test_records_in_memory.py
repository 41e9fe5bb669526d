"""`load` takes records from memory."""

import shutil

import numpy as np
import pytest

from kg.loader.errors import UsageError
from kg.loader.pipeline import load
from kg.queries import Library
from tests.corpus import records, write_records

ROWS = records(12)


def test_records_load_as_their_file_would(tmp_path):
    load(write_records(tmp_path / "papers.jsonl", ROWS), tmp_path / "from-file")
    load(iter([*ROWS[:6], write_records(tmp_path / "rest.jsonl", ROWS[6:])]), tmp_path / "mixed")
    with Library(tmp_path / "from-file") as one, Library(tmp_path / "mixed") as other:
        ids = [row["id"] for row in ROWS]
        assert one.records(ids) == other.records(ids)


def test_a_notebook_can_run_again_and_the_library_can_move(tmp_path):
    load(ROWS[:8], tmp_path / "library")
    assert not load(ROWS[:8], tmp_path / "library").changed
    counts = load(ROWS, tmp_path / "library").counts
    assert (counts["papers"], counts["merged"]) == (12, 0)
    report = load(library=shutil.move(tmp_path / "library", tmp_path / "moved"))
    assert (report.counts["papers"], report.counts["merged"], report.counts["gone"]) == (12, 0, 0)


def test_a_data_frames_values_are_understood(tmp_path):
    row = {"Title": "Owls at dusk", "Year": np.int64(2019), "Authors": np.array(["Vik, Ida"]), "DOI": float("nan")}
    with Library(load(row, tmp_path / "library").library) as library:
        page = library.show("owls")
    assert (page["year"], page["authors"], page["doi"]) == (2019, ["Ida Vik"], None)


@pytest.mark.parametrize("record", [7, {"title": object()}])
def test_what_is_no_record_is_refused_before_anything_is_written(record, tmp_path):
    with pytest.raises(UsageError, match="record 2"):
        load([ROWS[0], record], tmp_path / "library")
    assert not (tmp_path / "library").exists()
