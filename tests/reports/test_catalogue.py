import re

import pytest
from peerbrief.reports.catalogue import catalogue_content, catalogue_with, read_own_behaviours, shipped_catalogue
from peerbrief.schemas.errors import InputError
from peerbrief.tasks.models.encoder.behaviours import learnt_behaviours


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "behaviours.csv").write_text(text, encoding=encoding)
    return read_own_behaviours(tmp_path / "behaviours.csv")


def test_every_shipped_behaviour_is_whole_neutral_and_known_to_the_model():
    catalogue = shipped_catalogue()
    assert list(catalogue) == learnt_behaviours()
    assert len({each.statement for each in catalogue.values()}) == len(catalogue)
    for each in catalogue.values():
        assert len(each.examples) >= 3 and len(set(each.goals)) >= 2
        assert len(set(each.advice)) == (2 if each.side == "negative" else 0)
        assert not re.search(
            r"\b(he|she|his|her|him|you|your|SNC)\b|[{}]", " ".join((each.statement, *each.advice, *each.goals))
        )
        assert not each.broader or catalogue[each.broader].topic == each.topic


def test_the_catalogue_as_written_out_changes_nothing(tmp_path):
    (tmp_path / "behaviours.csv").write_bytes(catalogue_content(shipped_catalogue().values()))
    assert read_own_behaviours(tmp_path / "behaviours.csv") == ()


def test_a_units_rows_reword_cull_and_add_as_european_excel_saves_them(tmp_path):
    rows = (
        "ID;Side;Statement;Examples;Status\nlate;;SNC isn’t on time.;;\nhumor;;;;Culled\n;;;;\n;negative;Hums;a|b|c;\n"
    )
    catalogue = catalogue_with(read(tmp_path, rows, "cp1252"))
    assert (
        catalogue["late"].statement == "isn’t on time" and catalogue["late"].goals == shipped_catalogue()["late"].goals
    )
    assert catalogue["humor"].culled and catalogue["hums"].examples == ("a", "b", "c")


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("lat,negative,,,", "row 2, statement"),
        ("hums,bad,hums,a|b|c,", "row 2, side"),
        ("late,positive,,,", "keeps its side"),
        ("hums,negative,hums,a|b,", "row 2, examples"),
        ("late,,,,calm", "row 2, broader"),
        ("late,,is late, often,,x", "double quotes"),
        ("late,,a,,\nlate,,b,,", "row 3, id"),
    ],
)
def test_a_faulty_row_is_named_with_what_to_do(tmp_path, row, said):
    with pytest.raises(InputError, match=said):
        read(tmp_path, f"id,side,statement,examples,broader\n{row}\n")
