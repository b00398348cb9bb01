"""Bringing files, by the page's routes. Where a result matters, `peerbrief run` then takes the inbox in."""

import html
import io
import re
import tomllib
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from harness import agreeing, roster, write_rows
from peerbrief.app.settings_text import commented_settings, with_choices
from peerbrief.flows.bringing.plan import look_over
from peerbrief.flows.bringing.tray import Tray
from peerbrief.schemas import limits
from peerbrief.schemas.rubric import Rubric
from peerbrief.schemas.settings import Settings
from staff import FIRST, ORIGIN, SECOND, Staff, company, stored

DATA = Path(__file__).parents[2] / "data"
TALK = "Sam Bielski: I will redo the map by Friday.\nSam Corvin: Good.\nSam Bielski: That's all.\nSam Corvin: Agreed.\n"


class Bringer(Staff):
    def __init__(self, office, **link):
        super().__init__(office, **link)
        self.office, self.tray = office, Tray(office.workspace, self.link.name, self.link.unit)

    def bring(self, name, content):
        """Bytes, text, or the rows of a CSV."""
        if isinstance(content, list):
            content = write_rows(self.office.folder / "upload.csv", content).read_bytes()
        return self.client.post("/bring/file", params={"name": name}, content=content, headers={"Origin": ORIGIN})

    def say(self, name, about, value):
        files = [file.id for file in self.tray.contents().files if file.given == name]
        return self.post("/bring/say", {}, files=files, about=about, value=str(value))

    def choose(self, about, value, key=""):
        return self.post("/bring/choose", {}, about=about, key=key, value=value)

    @property
    def plan(self):
        return look_over(self.tray, self.tray.contents())

    @property
    def page(self):
        answer = self.client.get("/bring")
        assert answer.status_code == 200 and "could not be looked over" not in answer.text
        return answer.text

    def take(self):
        return self.post("/bring/take", {}, version=re.search(r'data-version="(\w+)"', self.page)[1])

    @property
    def inbox(self):
        inbox = self.office.workspace.inbox
        return {path.relative_to(inbox).as_posix() for path in inbox.rglob("*") if path.is_file()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def undated(sheets):
    return [{name: cell for name, cell in row.items() if name != "iteration"} for row in sheets]


def workbook(rows):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        tab = book.add_worksheet()
        for number, row in enumerate([list(rows[0]), *(row.values() for row in rows)]):
            tab.write_row(number, 0, row)
    return file.getvalue()


def test_looking_at_a_missing_workspace_makes_nothing(office):
    staff = Bringer(office)
    assert "Welcome" in staff.client.get("/").text and "Drop a roster" in staff.page
    answer = staff.client.get("/forms", headers={"Accept": "text/html"})
    assert "<h1>Nothing here yet" in answer.text and staff.post("/run", {}).status_code == 404
    assert not office.root.exists()


def test_a_class_gets_the_settings_that_init_would_write(office, new_office):
    staff, other = Bringer(office), new_office()
    staff.bring("roster.csv", (DATA / "course/roster.csv").read_bytes())
    assert staff.take().status_code == 200 and office("run").status == 0
    staff.bring("survey.csv", (DATA / "course/survey.csv").read_bytes())
    assert "Quality of work" in staff.page and staff.take().status_code == 200
    other("init", "--from", DATA / "course/roster.csv", DATA / "course/survey.csv")
    assert office.workspace.settings.read_text() == other.workspace.settings.read_text()
    assert office("run").status == 0 and len(office.forms()) == 9


def test_a_doubt_that_could_give_wrong_numbers_must_be_answered(office):
    staff, grades = Bringer(office), ["Tin", "Oak", "Sky"]
    staff.bring("roster.csv", roster("ABCDE"))
    pairs = [{"rater_id": row["rater_id"], "ratee_id": row["ratee_id"]} for row in agreeing("ABCDE")]
    staff.bring("survey.csv", [pair | {"Effort": grades[n % 3]} for n, pair in enumerate(pairs)])
    [doubt] = staff.plan.offer.fit.doubts
    assert doubt.question in html.unescape(staff.page) and staff.take().status_code == 409 and not staff.inbox
    staff.choose("doubt", " ".join(str(doubt.choices.index(grade) + 1) for grade in grades), doubt.question)
    assert staff.take().status_code == 200
    assert tomllib.loads(office.workspace.settings.read_text())["rubric"]["questions"][0]["labels"] == grades


def test_columns_in_doubt_are_shown_with_cells_and_the_choice_is_remembered(office):
    office.configure("# Ours.\n[form]\npaper = 'a4'\n")
    staff, odd = Bringer(office), '<b>Wer "bist" du</b>'
    words = {"candidate_id": "Kennung", "last_name": "Nachname", "first_name": "Vorname", "squad": "Gruppe"}
    staff.bring("roster.csv", [{header: row[name] for name, header in words.items()} for row in roster("ABCD")])

    def sheets(iteration):
        return [{odd: row.pop("rater_id")} | row for row in agreeing("ABCD", iteration)]

    staff.bring("sheets.csv", sheets(1))
    assert all(file.is_refused for file in staff.plan.files)
    assert "<li>Bielski</li>" in staff.page and odd not in staff.page and odd in html.unescape(staff.page)
    assert staff.choose("header", "no such column", odd).status_code == 400
    for name, header in (words | {"rater_id": odd}).items():
        staff.choose("header", name, header)
    assert staff.take().status_code == 200 and office("run").status == 0 and len(office.forms()) == 4
    assert office.workspace.settings.read_text().startswith("# Ours.\n[form]\npaper = 'a4'\n")
    staff.bring("next.csv", sheets(2))
    assert len(staff.plan.to_take) == 1 and not staff.plan.samples


@pytest.mark.parametrize(
    "before",
    [
        "",
        commented_settings(),
        '[input]\nheaders = { "A" = "rank" }\n',
        '[input.headers]\nA = "rank"\n[rubric]\nlevels = 2\n',
    ],
)
def test_choices_are_added_to_settings_of_any_layout(before):
    after = with_choices(before, {'Who "are"\nyou?': "rater_id"}, Rubric(squad="Team"))
    settings = Settings.model_validate(tomllib.loads(after))
    assert settings.rubric == Rubric(squad="Team") and settings.input.headers['Who "are"\nyou?'] == "rater_id"
    assert ("A" in settings.input.headers) == ('"rank"' in before)


def test_the_same_file_does_nothing_and_one_of_the_same_name_corrects_only_its_own(office):
    staff, sheets = Bringer(office), undated(agreeing("ABCD"))
    staff.bring("roster.csv", roster("ABCD"))
    for rater in "ABCD":
        staff.bring("evaluation.csv", [row for row in sheets if row["rater_id"] == rater])
    assert staff.bring("copy.csv", sheets[:3]).json() == {"added": 0, "repeated": 1}
    staff.take()
    assert staff.take().status_code == 200 and staff.background_runs.ask.call_count == 1
    before = staff.inbox
    assert len(before) == 5 and "iteration-1/evaluation (4).csv" in before and office("run").status == 0

    staff.bring("again.csv", sheets[:3])
    staff.bring("evaluation.csv", [row | {"assessment": "below"} for row in sheets[3:6]])
    staff.bring("evaluation.csv", [row | {"assessment": "above"} for row in sheets[3:6]])
    assert [file.left_out for file in staff.plan.files] == ["needless", "needless", None]
    assert "Iteration 1 has all of these sheets" in staff.page and staff.take().status_code == 409
    staff.say("evaluation.csv", "iteration", 1)
    assert "a correction of the earlier file" in staff.page and staff.take().status_code == 200
    assert staff.inbox == before and office("run").status == 0
    assert stored(office, "files")[-1]["path"] == "inbox/iteration-1/evaluation (2).csv"
    assert office.query("SELECT sum(above), sum(below) FROM results") == [(3, 0)]

    assert office("withdraw", office.workspace.inbox / "iteration-1/evaluation.csv", "--reason", "Wrong").status == 0
    staff.bring("iteration-1/evaluation.csv", sheets[:3])
    assert "was withdrawn" in staff.page and not staff.plan.to_take


def test_new_people_need_a_cycle_and_their_other_questions_need_a_choice(unit):
    staff = Bringer(unit)
    for name in ("roster.csv", "survey.csv"):
        staff.bring(name, (DATA / "course" / name).read_bytes())
    assert staff.plan.files[0].asks == {"cycle"} and not staff.plan.offer.used
    assert staff.say("roster.csv", "cycle", "../up").status_code == 400
    staff.choose("rubric", "found")
    for name in ("roster.csv", "survey.csv"):
        staff.say(name, "cycle", "Fall 27")
    assert staff.take().status_code == 200
    assert staff.inbox == {"cycle-Fall 27/roster.csv", "cycle-Fall 27/iteration-1/survey.csv"}
    unit("run")
    assert dict(unit.query("SELECT cycle, count(rank) FROM results GROUP BY ALL")) == {"1": 11, "Fall 27": 0}
    assert len(list(unit.root.glob("out/Fall 27/iteration-1/forms/*.pdf"))) == 9


def test_a_transcript_needs_its_kind_and_can_be_made_private_afterwards(unit):
    staff = Bringer(unit)
    staff.bring("talk.txt", TALK)
    assert staff.take().status_code == 409 and staff.say("talk.txt", "kind", "../x").status_code == 400
    for kind, shared in (("debrief", 1), ("counseling", 0)):
        staff.bring("talk.txt", TALK)
        staff.say("talk.txt", "kind", kind)
        assert staff.take().status_code == 200 and staff.inbox == {f"{kind}/talk.txt"}
        unit("run")
        assert len(list(unit.root.glob("out/debriefs/*.pdf"))) == shared


def test_a_zips_folders_place_its_files_and_no_name_becomes_a_path_or_markup(office):
    staff = Bringer(office)

    def text(rows):
        return write_rows(office.folder / "part.csv", rows).read_text()

    sheets = undated(agreeing("ABCD"))
    files = {
        "../../cycle-B/<img src=x>:roster?.csv": text(roster("ABCD")),
        "/cycle-B/Iteration 2/con.csv": text(sheets),
        f"cycle-B\\iteration-3\\{'é' * 200}.csv": text(sheets[::-1]),
        "debriefs/talk.txt": TALK,
        "notes.pdf": "%PDF-1.4",
        "__MACOSX/._talk.txt": "x",
        "~$open.xlsx": "y",
    }
    assert staff.bring("All.ZIP", zipped(files)).json()["added"] == 5
    assert "<img" not in staff.page and "&lt;img src=x&gt;" in staff.page and staff.take().status_code == 200
    assert staff.inbox == {
        "cycle-B/-img src=x-roster-.csv",
        "cycle-B/iteration-2/_con.csv",
        f"cycle-B/iteration-3/{'é' * 80}.csv",
        "debrief/talk.txt",
    }
    assert [file.name for file in staff.tray.contents().files] == ["notes.pdf"] and "is a PDF" in staff.page
    assert {path.name for path in office.folder.iterdir()} == {"workspace", "part.csv"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("big.csv", b"x" * 2_000_001, "larger than 2 MB"),
        ("a.zip", zipped({"big.csv": b"x" * 2_000_001}), "big.csv in a.zip is larger"),
        ("a.zip", zipped({f"{n}.csv": b"x" * 1_900_000 for n in range(2)}), "unpacks to more than 3 MB"),
        ("a.zip", zipped({f"{n}.csv": str(n) for n in range(6)}), "more than 5 files"),
        ("a.zip", zipped({"inner.zip": zipped({"a.csv": "a"})}), "another zip"),
        ("a.zip", zipped({"a.csv": "a"}, zipfile.ZIP_BZIP2), "unusual way"),
        ("a.zip", zipped({"a.csv": "a" * 99})[:-30], "damaged"),
        ("a.zip", zipped({}), "no files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_upload_beyond_a_limit_is_refused_whole(office, monkeypatch, name, content, cause):
    for limit, value in {"FILE_BYTES": 2_000_000, "UNPACKED_BYTES": 3_000_000, "BROUGHT_FILES": 5}.items():
        monkeypatch.setattr(limits, f"MAX_{limit}", value)
    answer = Bringer(office).bring(name, content)
    assert answer.status_code == 400 and cause in answer.json()["error"] and not office.root.exists()


def test_the_limit_on_files_holds_over_several_uploads(office, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BROUGHT_FILES", 2)
    staff = Bringer(office)
    assert [staff.bring(f"{n}.csv", str(n)).status_code for n in range(3)] == [200, 200, 400]
    assert len(staff.tray.contents().files) == 2


def test_two_hundred_workbooks_come_in_at_once(office):
    staff, squads = Bringer(office), [[f"S{squad}-{n}" for n in range(5)] for squad in range(40)]
    staff.bring("roster.csv", [row for squad, ids in enumerate(squads, 1) for row in roster(ids, squad)])
    sheets = undated([row for ids in squads for row in agreeing(ids)])
    books = {f"{n}/evaluation.xlsx": workbook(sheets[4 * n : 4 * n + 4]) for n in range(200)}
    staff.bring("returned.zip", zipped(books))
    assert staff.take().status_code == 200 and len(staff.inbox) == 201
    assert office("run", "--stage", "validate").status == 0
    assert [(row["submitted"], row["used"]) for row in office.status()["iterations"]] == [(200, 800)]


def test_a_limited_link_brings_only_what_is_about_its_unit_and_changes_no_setting(unit):
    staff, (people, _, late) = Bringer(unit, unit="A/1"), company()
    own = {
        "late.csv": [late, late | {"ratee_id": "Misspelt"}],
        "leaver.csv": [people[2] | {"status": "dropped"}],
        "debrief/own.txt": TALK,
    }
    foreign = {
        "mixed.csv": agreeing(FIRST, 2) + agreeing(SECOND, 2)[:1],
        "about.csv": [late | {"ratee_id": "B1"}],
        "strangers.csv": agreeing("WXYZ"),
        "moved-in.csv": [people[7] | {"platoon": 1}],
        "moved-out.csv": [people[1] | {"platoon": 2}],
        "cycle.csv": [people[1] | {"cycle": "New"}],
        "debrief/theirs.txt": TALK.replace("Corvin", "Ulloa"),
        "scores.csv": [{"transcript_id": "own", "score": 3}],
    }
    for name, content in (own | foreign).items():
        staff.bring(name, content)
    assert {file.brought.given for file in staff.plan.to_take} == own.keys()
    assert not re.search("Tremblay|Ulloa|data-choose", staff.page + staff.client.get("/").text)
    assert staff.choose("header", "rank", "Any").status_code == 404 and not Bringer(unit).plan.files
    assert staff.take().status_code == 200 and not unit.workspace.settings.exists()
    assert len(staff.inbox) == 3 and all(path.startswith("unit-a-1") for path in staff.inbox)


def test_a_purge_empties_the_trays_and_a_backup_leaves_them_out(unit):
    staff = Bringer(unit)
    staff.bring("late.csv", [company()[2]])
    assert unit("backup", unit.folder / "kept.zip").status == 0
    assert not any("trays" in name for name in zipfile.ZipFile(unit.folder / "kept.zip").namelist())
    assert "is a backup" in staff.bring("kept.zip", (unit.folder / "kept.zip").read_bytes()).json()["error"]
    assert unit("purge", "--person", "A7", "--yes").status == 0
    assert not unit.workspace.trays.exists() and "Drop a roster" in staff.page
