"""Headers in other words, and the rows round a table."""

import pytest
from peerbrief.schemas.errors import InputError
from peerbrief.tasks.ingest.files import UnrelatedFile
from peerbrief.tasks.ingest.roster.rows import split_name

ROSTER = "candidate_id,last_name,first_name,company,platoon,squad\n"
HEADER = (
    "iteration,rater_id,ratee_id,rank,assessment,positive_trait_1,positive_remark_1,negative_trait_1,negative_remark_1"
)
ROW = "1,A1,A2,3,within,tact,Kind.,bearing,Slouches."


def sheet(tables):
    return (
        tables["ranking_rows"].select("iteration", "rater", "ratee", "rank").rows(),
        tables["mark_rows"]["mark"].to_list(),
        tables["remark_rows"].select("side", "slot", "trait", "text").rows(),
    )


@pytest.mark.parametrize(
    "header",
    [
        HEADER.upper(),
        "Iteration,Rater,Ratee,Rank,Assessment,Positive,,Negative,\n,,,,,Trait 1,Remark 1,Trait 1,Remark 1",
        "Round,Rater's ID,RateeID,Ranking (1 = best),Overall rating,Pos. trait #1,Pos. comment #1,Weakness 1,Why?",
        "Iteration #,Your name,Who are you rating?,Q3. Rank,Assessment:,Positive trait,Remark,Negative trait,Remark2",
        "Iteration,Evaluator,Name,Rank,Mark,1st positive trait,Justification,First negative trait,Justification",
        ",,,,,Positive traits,,Negative traits,\nIteration,Rater,SNC,Rank,Assessment,Trait 1,Remark 1,Trait 1,Remark 1",
    ],
)
def test_headers_in_other_words(read, header):
    tables = read(f"{header}\n{ROW}\n")
    assert sheet(tables) == sheet(read(f"{HEADER}\n{ROW}\n"))
    assert tables["problems"].is_empty()


@pytest.mark.parametrize("name", HEADER.split(",")[1:])
def test_an_unknown_header_is_named_and_can_be_mapped(read, name):
    text = f"{HEADER.replace(name, 'Zzz')}\n{ROW}\n"
    with pytest.raises(InputError, match=rf'\[input\], headers = {{ "Zzz" = "{name}" }}') as refusal:
        read(text)
    assert not isinstance(refusal.value, UnrelatedFile)
    assert sheet(read(text, input={"headers": {"zzz": name}})) == sheet(read(f"{HEADER}\n{ROW}\n"))


def test_a_misspelt_iteration_header_does_not_pass_for_none(read):
    with pytest.raises(InputError, match="looks like iteration"):
        read(f"{HEADER.replace('iteration', 'itteration')}\n{ROW}\n")


def test_doubled_columns_must_agree(read):
    with pytest.raises(InputError, match=r'"rank" \(column D\) and "Place" \(column J\) both mean rank'):
        read(f"{HEADER},Place\n{ROW},4\n")
    assert read(f"{HEADER},Place\n{ROW},4\n", input={"headers": {"Place": "rank"}})["ranking_rows"]["rank"][0] == "4"
    assert read("rater,ratee,ratee,rank\nA1,A2,,1\nB1,,B2,1\n")["ranking_rows"]["ratee"].to_list() == ["A2", "B2"]


def test_a_mapping_to_no_column_is_refused(read):
    with pytest.raises(InputError, match='"ratter", which is no column'):
        read(ROSTER, input={"headers": {"Who": "ratter"}})


def test_an_extra_column_gets_a_notice_unless_ignored(read):
    text = f"{HEADER},Anything else\n{ROW},A secret.\n"
    [cause] = read(text)["problems"]["cause"]
    assert '"Anything else" (column J)' in cause
    assert read(text, input={"headers": {"Anything else": "ignore"}})["problems"].is_empty()


def test_titles_repeated_headers_and_footers(read):
    tables = read(
        "Peer evals, iteration 2\n\nrater,ratee,rank\n-,-,-\nA1,A2,1.0\nA1,A3,\n"
        "Iteration 3\nrank,ratee,rater\n2,A2,A1\nTotal,,3\nTyped by the clerk\n"
    )
    rows = tables["ranking_rows"].select("row", "iteration", "rater", "ratee", "rank").rows()
    assert rows == [(5, 2, "A1", "A2", "1"), (9, 3, "A1", "A2", "2")]
    assert tables["problems"].select("code", "row").rows() == [("note_row", 11)]


@pytest.mark.parametrize(
    ("cell", "iteration"),
    [("2.0", 2), ("2nd", 2), ("Iteration 2", 2), ("two", 2), ("", None), ("1.5", 0), ("-1", 0), ("soon", 0), ("?", 0)],
)
def test_iteration_cells(read, cell, iteration):
    tables = read(f"iteration,rater,ratee,rank\n{cell},A1,A2,1\n")
    assert tables["ranking_rows"]["iteration"].to_list() == [iteration]
    assert tables["problems"]["code"].to_list() == ["unreadable_iteration"] * (iteration == 0)


def test_slipped_rows_are_set_aside(read):
    tables = read(f"{HEADER}\n{ROW}\n{ROW.replace('Kind.', 'Kind, calm.')}\n{ROW.replace(',', ';')}\n")
    assert tables["ranking_rows"]["iteration"].to_list() == [1, 0]
    assert tables["problems"].select("severity", "row").rows() == [("set_aside", 3), ("set_aside", 4)]


def test_another_rubric(read):
    rubric = {"company": "Squadron", "platoon": "Flight", "squad": "Platoon", "subject": "Airman", "traits_per_side": 4}
    for header in ("Airman ID,Surname,Given name,Squadron,Flight,Platoon\n", ROSTER):
        roster = read(header + "7,Best,Al,A,2,1\n", rubric=rubric)["roster_rows"]
        assert roster.select("candidate_id", "company", "platoon", "squad").rows() == [("7", "A", "2", "1")]
    remarks = read("rater,ratee,negative_trait_4,negative_remark_4\n7,8,tact,Blunt.\n", rubric=rubric)["remark_rows"]
    assert remarks.select("side", "slot").rows() == [("negative", 4)]


def test_a_roster_with_one_name_and_a_military_rank(read):
    tables = read('ID,Rank,Name,Co,Plt,Sqd\n007,Sgt,"Van Dyke, Pieter",A,2,1\n')
    assert tables["roster_rows"].select("candidate_id", "last_name", "first_name").rows() == [
        ("007", "Van Dyke", "Pieter")
    ]
    assert tables["ranking_rows"].is_empty()


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Pieter Van Dyke", ("Van Dyke", "Pieter")),
        ("Mary Ann Long", ("Long", "Mary Ann")),
        ("Sean O'Neil, Jr.", ("O'Neil, Jr.", "Sean")),
        ("O'Neil, Jr., Sean", ("O'Neil, Jr.", "Sean")),
        ("Best", ("Best", "")),
    ],
)
def test_split_name(name, parts):
    assert split_name(name) == parts


def test_a_roster_that_lacks_a_column(read):
    with pytest.raises(InputError, match='no column was found for squad. Not understood: "Stick"'):
        read(ROSTER.replace("squad", "Stick") + "A1,Best,Al,A,2,1\n")


@pytest.mark.parametrize("row", ["1.23457E+11,Best,Al,A,2,1", "A1,Best,Al,A,2,1-Feb", "A1,#N/A,Al,A,2,1"])
def test_roster_cells_that_a_spreadsheet_changed(read, row):
    tables = read(f"{ROSTER}{row}\nA2,Long,Bo,A,2,1\n")
    assert tables["roster_rows"]["candidate_id"].to_list() == ["A2"]
    assert tables["problems"].select("severity", "code", "row").rows() == [("set_aside", "mangled_cell", 2)]


def test_ranks_under_a_blank_header_are_not_lost(read):
    with pytest.raises(InputError, match=r"column D \(no header\) is not understood, but it looks like rank"):
        read(f"{HEADER.replace('rank', '')}\n{ROW}\n")


def test_a_ranking_with_unit_columns_is_no_roster(read):
    tables = read("Rater,Candidate ID,Name,Company,Platoon,Squad,Rank\nA1,A2,Long,A,2,1,3\n")
    assert tables["roster_rows"].is_empty()
    assert tables["ranking_rows"].select("rater", "ratee", "rank").rows() == [("A1", "A2", "3")]


def test_a_candidate_named_sum_is_no_footer(read):
    roster = read("Last name,First name,ID,Co,Plt,Sqd,Status\nSum,Al,7,1,2,1,\nSum,,,,2,1,\n")["roster_rows"]
    assert roster["candidate_id"].to_list() == ["7"]
