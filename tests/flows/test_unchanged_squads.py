"""A squad that gets no task ends as it would have with them."""

import random

import pytest
from harness import agreeing, own_words, pdf_pages, roster, write_rows
from peerbrief.flows.request import Request
from peerbrief.flows.runtime.outputs import Outputs
from peerbrief.schemas.store import OF_CANDIDATE, OF_ITERATION
from peerbrief.sql.store import open_store
from staff import CONCERN, Staff, copy_of, stored

SQUADS = {1: "ABCDE", 2: "KLMNO", 3: "VWXYZ"}


class School:
    """Three squads, and the things that happen to them."""

    def __init__(self, office, seed):
        self.office, self.rng, self.name = office, random.Random(seed), "sheets.csv"
        self.people = [row for number, ids in SQUADS.items() for row in roster(ids, squad=number)]
        self.sheets = own_words([row for ids in SQUADS.values() for row in agreeing(ids)])
        for row in self.sheets[::20]:
            row["negative_remark_2"] = CONCERN
        office.configure("[schedule]\nsettle_seconds = 0\n")
        self.save()

    def save(self):
        write_rows(self.office.workspace.inbox / "roster.csv", self.people)
        write_rows(self.office.workspace.inbox / self.name, self.sheets)

    def correct_a_mark(self):
        self.rng.choice(self.sheets)["assessment"] = self.rng.choice(["above", "below"])

    def correct_a_remark(self):
        self.rng.choice(self.sheets)["negative_remark_1"] = self.rng.choice(["Interrupts people.", CONCERN])

    def export_afresh(self):
        self.name = f"export-{self.rng.randrange(1000)}.csv"
        self.rng.shuffle(self.sheets)

    def rate_outside_the_squad(self):
        self.sheets.append(next(row for row in self.sheets if row["negative_remark_2"] == CONCERN) | {"ratee_id": "N"})

    def transfer(self):
        self.people[1]["squad"] = 3 - self.people[1]["squad"]

    def drop_out(self):
        self.people[-2]["status"] = "dropped"

    def withdraw(self):
        assert self.office("withdraw", "--rater", "O", "--ratee", "M", "--reason", "Wrong person").status == 0

    def comment(self):
        assert Staff(self.office).edit("M", "comment", text="See me on Friday.").status_code == 200

    def sign(self):
        assert Staff(self.office).sign("X", accept_disclosure=True).status_code == 200

    def reopen(self):
        self.office("reopen", "A/1/3")

    def lose_a_form(self):
        self.office.forms()["C"].unlink()

    def let_the_schedule_run(self):
        self.correct_a_mark()
        self.save()
        assert self.office.run_flow(self.office.workspace, Request(scheduled=True)) is None


def results(office):
    names = {*OF_CANDIDATE, *OF_ITERATION, "concerns"} - {"drafted"}
    tables = {name: sorted(map(repr, stored(office, name))) for name in names}
    briefs = {path.name: path.read_text(encoding="utf-8") for path in office.root.glob("private/briefs/**/*.html")}
    assert briefs
    return tables | briefs | {path.name: pdf_pages(path) for path in office.root.glob("out/**/*.pdf")}


def squads_with_tasks(office):
    tasks = office.last_tasks("completed") + office.last_tasks("cached")
    return {subject for _, subject in tasks if "squad" in subject}


@pytest.mark.parametrize("seed", [0, 1])
def test_whatever_happens_the_results_are_those_of_redoing_every_squad(office, new_office, seed):
    school, spared = School(office, seed), 0
    office("run")
    events = [school.correct_a_mark, school.correct_a_remark, school.export_afresh, school.rate_outside_the_squad]
    events += [school.transfer, school.transfer, school.drop_out, school.reopen, school.let_the_schedule_run]
    school.rng.shuffle(events)
    for event in [school.comment, school.sign, school.lose_a_form, school.withdraw][seed::2] + events[:7]:
        event()
        school.save()
        twin = copy_of(office, new_office)
        with open_store(twin.workspace) as store:
            store.connection.execute("UPDATE drafted SET key = NULL")
        for brief in twin.root.glob("private/briefs/**/*.html"):
            brief.unlink()
        assert office("run").status == twin("run").status != 1
        assert results(office) == results(twin), event.__name__
        spared += len(squads_with_tasks(twin) - squads_with_tasks(office))
    assert spared >= 9


def test_a_form_that_a_killed_run_left_is_not_taken_for_the_squad_s_own(office):
    school = School(office, 0)
    office("run")
    before, path = office.form_text("V"), office.workspace.name_of(office.forms()["V"])
    Outputs(office.workspace).write(path, "another draft", office.forms()["W"].read_bytes())
    school.sheets[0]["assessment"] = "below"
    school.save()
    office("run")
    assert office.form_text("V") == before
