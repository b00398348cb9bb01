import json
import random

from filelock import FileLock
from harness import agreeing, pdf_pages, roster
from peerbrief.schemas.drafts import paragraph_of
from staff import REVEALING, TACT, Staff, add_action_item, company, form_of, remark_id, stored


def tact(office):
    return next(top["quotes"] for top in form_of(office, "A1").content["negative"] if top["trait"] == "tact")


def test_edits_reach_every_output_as_previewed_and_redo_only_their_squad(unit, tmp_path):
    staff, marked, times = Staff(unit), remark_id(unit, TACT["A3"]), unit.form_times()
    assert staff.edit("A1", "quote", marked, "1").status_code == 200 and tact(unit)[0] == TACT["A3"]
    with FileLock(unit.workspace.run_lock):  # As during a run.
        assert staff.edit("A1", "hold", marked).status_code == 200
    assert len(tact(unit)) == 3 and TACT["A3"] not in tact(unit)
    staff.edit("A1", "comment", text="=1+1 <b>keep</b> going")
    assert staff.edit("A1", "assessment", text="below").status_code == 400
    staff.edit("A1", "assessment", text="below", reason="Failed the walrus event")
    assert staff.background_runs.ask.call_count == 4
    (tmp_path / "preview.pdf").write_bytes(staff.get("/form.pdf", id="A1").content)
    seen = staff.version("A1")

    unit("run")
    assert staff.version("A1") == seen
    assert not [subject for _, subject in unit.last_tasks("completed") if "A/2/1" in subject]
    unit("close", "A/1/1"), unit("run")  # Until then the warehouse has none of its text.
    assert pdf_pages(tmp_path / "preview.pdf") == pdf_pages(unit.forms()["A1"])
    assert "=1+1 <b>keep</b> going" in unit.form_text("A1") and "Set by staff" in unit.form_text("A1")
    published = unit.published_text() + unit("status").text
    assert "zeppelin" not in published and "walrus" not in published
    [(mark, by_peers, status, paragraph)] = unit.query(
        "SELECT assessment, peer_assessment, status, paragraph FROM results WHERE candidate_id = 'A1'"
    )
    assert (mark, by_peers, status) == ("below", "within", "draft")
    assert "below standards" in paragraph and "within" not in paragraph and "meet" not in paragraph
    assert {id for id, time in unit.form_times().items() if time != times[id]} == {"A1"}


def test_a_held_remark_leaves_the_ngrams_too(office):
    squads = [[f"{letter}{n}" for n in range(10)] for letter in "CDEF"]
    people = [person for number, ids in enumerate(squads, 1) for person in roster(ids, squad=number)]
    sheets = [row for ids in squads for row in agreeing(ids)]
    for row in [row for row in sheets if row["ratee_id"] == "C9"][:3]:
        row["negative_remark_1"] = TACT["A3"]
    office.configure('[form]\nkind = "short"')  # Nobody is below the standard, so no PDF is drawn.
    office.run(people, sheets)
    assert office.query("FROM predictive_ngrams WHERE phrase = 'zeppelin'")
    Staff(office).edit("C9", "hold", remark_id(office, TACT["A3"], "C9"))
    office("run")
    assert office.query("FROM predictive_ngrams") and "zeppelin" not in office.published_text()


def test_a_remark_that_screening_held_back_is_printed_only_in_other_words(unit):
    staff, held = Staff(unit), remark_id(unit, REVEALING)
    assert "may give away its writer" in staff.read("A1")
    assert staff.edit("A1", "quote", held, "1").status_code == 400
    assert staff.edit("A1", "wording", held, f"{REVEALING.upper()} Truly!").status_code == 400
    staff.edit("A1", "wording", held, "Snaps at bielski when tired.")
    staff.edit("A1", "quote", held, "2")
    assert tact(unit)[1] == "Snaps at bielski when tired." and "names a squadmate: Bielski" in staff.read("A1")
    staff.edit("A1", "wording", held, "")
    assert len(tact(unit)) == 3 and "rackmate" not in json.dumps(form_of(unit, "A1").edited.result)


def test_a_save_on_an_old_version_is_refused(unit):
    one, other = Staff(unit), Staff(unit, "Lt Park")
    seen = one.version("A1")
    other.edit("A1", "comment", text="Theirs.")
    for answer in (one.edit("A1", "comment", text="Mine.", version=seen), one.sign("A1", version=seen)):
        assert answer.status_code == 409 and "Lt Park has saved" in answer.json()["error"]
    assert form_of(unit, "A1").content["comment"] == "Theirs." and not stored(unit, "signatures")


def test_a_paragraph_written_for_one_assessment_is_not_printed_beside_another(unit):
    staff = Staff(unit)
    staff.edit("A2", "paragraph", text="SNC is within standards.")
    staff.edit("A2", "assessment", text="above", reason="Led well")
    assert "within" not in form_of(unit, "A2").content["paragraph"] and "Set aside" in staff.read("A2")
    staff.edit("A2", "undo")
    assert form_of(unit, "A2").content["paragraph"] == "SNC is within standards."


def test_edits_survive_a_rerun_and_say_when_their_source_has_changed(unit):
    staff, (_, sheets, late) = Staff(unit), company()
    staff.edit("A1", "paragraph", text="Five raters agree.")
    staff.edit("A1", "hold", remark_id(unit, TACT["A3"]))
    mended = next(row for row in sheets if row["negative_remark_1"] == TACT["A3"])
    unit("run", unit.file("late.csv", [late, mended | {"negative_remark_1": "Interrupts the zeppelin brief."}]))
    assert "Five raters agree." in unit.form_text("A1") and staff.read("A1").count("its source has changed since") == 2
    assert "source has changed" in staff.sign("A1").json()["error"]
    for edit in form_of(unit, "A1").edited.stale:
        staff.edit("A1", "keep", str(edit["edit_id"]))
    assert staff.sign("A1").status_code == 200


def test_any_edits_print_no_held_remark_and_can_all_be_undone(unit):
    staff, before, chance = Staff(unit), form_of(unit, "A1"), random.Random(7)
    ids = [remark_id(unit, text) for text in TACT.values()]
    for _ in range(12):
        verb = chance.choice(["hold", "quote", "quote", "unquote", "wording"])
        staff.edit("A1", verb, chance.choice(ids), chance.choice("123"))
        edited = form_of(unit, "A1").edited
        quoted = [quote["remark_id"] for quote in edited.result["quotes"]]
        assert len(quoted) == len(set(quoted)) and not edited.held & {*quoted, *edited.publishable}
        assert not edited.held & {id for line in edited.result["sentences"] for id in line["remark_ids"]}
    saved = len(stored(unit, "edits"))
    assert saved > 6 and all(staff.edit("A1", "undo").status_code == 200 for _ in range(saved))
    assert form_of(unit, "A1").content == before.content and len(stored(unit, "edits")) == 2 * saved
    assert paragraph_of(form_of(unit, "A1").edited.result) == before.content["paragraph"]


def test_redo_brings_back_what_was_undone_until_another_edit_is_made(unit):
    def after(verb):
        assert staff.edit("A2", verb).status_code == 200
        return form_of(unit, "A2").content["comment"]

    staff = Staff(unit)
    for text in ("One.", "Two."):
        staff.edit("A2", "comment", text=text)
    assert [after(verb) for verb in ("undo", "undo", "redo", "redo", "undo")] == ["One.", "", "One.", "Two.", "One."]
    staff.edit("A2", "comment", text="Three.")
    assert "nothing to redo" in staff.edit("A2", "redo").json()["error"]


def test_a_sentence_is_offered_to_the_bank_only_when_asked_and_never_with_a_name(unit):
    staff, offers = Staff(unit), unit.workspace.private / "bank-offers.txt"
    staff.edit("A2", "comment", text="SNC should listen before correcting others.")
    assert staff.post("/form/offer", "A2", text="Bielski should listen.").status_code == 400 and not offers.exists()
    assert "bank add" in staff.post("/form/offer", "A2", text="SNC should listen\nfirst.").json()["message"]
    assert offers.read_text(encoding="utf-8") == "SNC should listen first.\n" and not unit.workspace.bank.exists()


def test_an_open_action_item_is_printed_when_chosen_unless_its_talk_is_private(unit):
    for name, shared in (("debrief", True), ("counseling", False)):
        add_action_item(unit, name, "A2", shared=shared)
    staff = Staff(unit)
    assert "Redo the counseling map" in staff.read("A2") and "Redo the" not in staff.read("A3")
    assert [staff.edit("A2", "action", name).status_code for name in ("counseling", "debrief")] == [400, 200]
    assert form_of(unit, "A2").content["actions"] == ["Redo the debrief map (by Friday)"]
