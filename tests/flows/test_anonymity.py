import re

from harness import agreeing, roster
from peerbrief.tasks.review.releases import sentences_of
from peerbrief.training.encoder.corpus import CORPUS, read_remarks
from staff import stored


def words(text):
    return " ".join(re.findall(r"[a-z]+", text.lower()))


def test_nothing_that_screening_cuts_from_unseen_remarks_is_published(office):
    unseen = [remark for remark in read_remarks(CORPUS / "held_out/long.txt") if remark.side]
    sheets = agreeing("ABCDEFGHI")
    planted = []
    for side in ("positive", "negative"):
        cells = [(row, f"{side}_remark_{slot}") for row in sheets for slot in (1, 2, 3)]
        for (row, column), remark in zip(cells, [each for each in unseen if each.side == side], strict=False):
            row[column] = remark.text
            planted.append(remark)
    assert office.run(roster("ABCDEFGHI"), sheets).status == 0
    published = words(office.published_text())

    def shown(kinds):
        texts = [words(each.text) for remark in planted for each in remark.sentences if each.kind in kinds]
        return [text[:60] in published for text in texts if len(text) > 25]

    unsafe = shown({"concern", "abusive", "reveals_writer", "names_other", "sensitive"})
    assert len(unsafe) > 150 and sum(unsafe) <= 0.04 * len(unsafe)  # The model's misses, on remarks written to be hard.
    held = stored(office, "screened_remarks")
    cut = [words(each.written) for row in held for each in sentences_of(row) if each.cut_as]
    assert len(cut) > 200 and not [text for text in cut if len(text) > 25 and text[:60] in published]
    assert sum(shown({"ordinary"})) > 100


def test_a_held_back_remark_is_nowhere_but_the_private_record_and_changes_no_count(office):
    sheets = agreeing("ABCDE")
    sheets[0]["negative_remark_1"] = "As his rackmate, the zebrafish snoring is hard to miss."
    sheets[1]["negative_remark_1"] = "Was rude to Eriksen about the zebrafish in formation."
    outcome = office.run(roster("ABCDE"), sheets)
    assert outcome.status == 0
    assert office.query("SELECT DISTINCT raters FROM top_traits") == [(4,)]
    assert "zebrafish" not in (office.published_text() + outcome.text + office("status", "--json").text).lower()
    server, _ = office.prefect_host()
    files = [office.workspace.warehouse, *server.home.glob("*.*"), *office.workspace.private.glob("*.json*")]
    assert not any(b"zebrafish" in file.read_bytes() for file in files)


def test_a_concern_is_kept_when_its_sheet_is_superseded_set_aside_or_about_a_leaver(office):
    people, sheets = roster("ABCDE"), agreeing("ABCDE")
    concerns = {
        0: "He said he wants to kill himself before graduation.",
        1: "He cheated on the exam with answers hidden in his cover.",
        3: "He hazes the slowest candidate in the shower after lights.",
    }
    for index, text in concerns.items():
        sheets[index]["negative_remark_1"] = text
    sheets[1]["ratee_id"], people[4]["status"] = "Nobody", "dropped"
    office.run(people, sheets)
    outcome = office("run", office.file("correction.csv", agreeing("ABCDE")[:1]))
    for text in (outcome.text, office("status").text):
        assert "3 concerns" in text and "private/concerns.txt" in text
    kept, published = office.workspace.concerns.read_text(encoding="utf-8"), office.published_text() + outcome.text
    assert all(text in kept and text not in published for text in concerns.values())


def test_a_squad_that_is_neither_complete_nor_closed_has_no_counts_or_text_in_the_warehouse(office):
    sheets = agreeing("ABCDEF")
    outcome = office.run(roster("ABCDEF"), sheets[5:])
    assert office.ranks() == dict(zip("ABCDEF", range(1, 7), strict=True))
    hidden = "raters, above, within, below, paragraph, rank_low, rank_high"
    assert office.query(f"SELECT DISTINCT assessment, provisional, {hidden} FROM results") == [
        ("within", True, *[None] * 7)
    ]
    assert office.query("SELECT count(*), count(raters) FROM top_traits") == [(36, 0)]
    tables = ("quotes", "sentences", "remarks", "mark_counts", "trait_counts", "agreement", "predictive_ngrams")
    assert not any(office.query(f"FROM {name}") for name in tables)
    for text in (outcome.text, office("status").text, office("sql", "SELECT 1").text):
        assert "Provisional" in text and "peerbrief close A/1/1" in text

    # The squad is complete from here on, but its stored drafts still lack A's sheets.
    office("run", office.file("late.csv", sheets[:5]), "--stage", "validate")
    assert office.query("SELECT DISTINCT raters FROM results") == [(None,)]
    office("run")
    assert office.query("SELECT DISTINCT raters FROM results") == [(5,)] and office.query("FROM quotes")
    assert "Provisional" not in office("sql", "SELECT 1").text + office("status").text


def test_a_rater_who_has_sent_only_a_ranking_leaves_the_squad_provisional(office):
    ranks_only = [
        {name: row[name] for name in ("iteration", "rater_id", "ratee_id", "rank")} for row in agreeing("ABCDE")
    ]
    office(
        "run",
        office.file("roster.csv", roster("ABCDE")),
        office.file("ranks.csv", ranks_only[:4]),
        office.file("rest.csv", agreeing("ABCDE")[4:]),
    )
    assert office.query("SELECT DISTINCT provisional FROM results") == [(True,)]
    office("close"), office("run")
    assert office.query("SELECT DISTINCT provisional FROM results") == [(False,)]


def test_a_small_squad_has_no_figure_that_could_fix_a_raters_last_place(office):
    office.run(roster("ABCDEFG"), agreeing("ABCDEFG"))
    assert office.query("SELECT DISTINCT rank_low, rank_high FROM results") == [(None, None)]
    assert office.query("SELECT kendalls_w, spearman FROM agreement") == [(None, None)]
