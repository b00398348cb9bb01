"""Drives the review page's routes as a browser would, and makes two squads with a bit of everything to review."""

import html
import re
import shutil
from unittest import mock

from fastapi.testclient import TestClient
from harness import agreeing, roster
from peerbrief.app.review.access import Link
from peerbrief.app.review.server import build_app
from peerbrief.flows.inputs.squad_files import read_squad_file, squad_of
from peerbrief.schemas.context import Place
from peerbrief.schemas.transcripts import ActionItems, Transcripts
from peerbrief.sql.store import open_store
from peerbrief.tasks.configuration import load_setup
from peerbrief.tasks.review.form import Form

FIRST, SECOND = [f"A{n}" for n in range(1, 8)], [f"B{n}" for n in range(1, 6)]
MARKUP_NAME = '<i>O\'Neil</i> & "Co"'
REVEALING = "As his rackmate I hear him snap at people every day."
CONCERN = "He hazed another candidate and hit him in the squad bay."
TACT = {
    "A2": "Is too blunt when correcting others.",
    "A3": "Interrupts people during the zeppelin brief.",
    "A4": "Gets <b>loud</b> when plans change.",
    "A5": "Rolls eyes at every suggestion.",
    "A6": REVEALING,
}
ORIGIN = "http://127.0.0.1:8000"


def company():
    """A7 owes the sheet on A1, B5 wrote sheets and then left, and concerns are raised about B1 and B5."""
    people = roster(FIRST) + roster(SECOND, platoon=2)
    people[0]["last_name"] = MARKUP_NAME
    for person, name in zip(people[7:], ("Tremblay", "Ulloa", "Vasquez", "Wexford", "Yamada"), strict=True):
        person["last_name"] = name
    people[-1]["status"] = "dropped"
    sheets = {(row["rater_id"], row["ratee_id"]): row for row in agreeing(FIRST) + agreeing(SECOND)}
    for rater, text in TACT.items():
        sheets[rater, "A1"]["negative_remark_1"] = text
    sheets["B2", "B1"]["negative_remark_2"] = CONCERN
    sheets["B2", "B5"]["negative_remark_2"] = "He cheated on the exam by copying answers."
    late = sheets.pop(("A7", "A1")) | {"assessment": "below", "negative_remark_1": "Mocks the marzipan ration."}
    return people, list(sheets.values()), late


def copy_of(office, new_office):
    twin = new_office()
    shutil.copytree(office.folder, twin.folder, dirs_exist_ok=True)
    return twin


def form_of(office, candidate):
    with open_store(office.workspace) as store:
        squad = squad_of(store, Place("1", 1), candidate)
        return Form(read_squad_file(store, office.workspace, squad, load_setup(office.workspace)), candidate)


def remark_id(office, text, candidate="A1"):
    return form_of(office, candidate).squad.remarks.filter(candidate_id=candidate, text=text)["remark_id"][0]


def stored(office, table):
    with open_store(office.workspace) as store:
        return store.table_rows(table)


def add_action_item(office, name, owner, **talk):
    """An open item, "Redo the <name> map", as if its talk had come with the latest file."""

    def filled(model, **values):
        blank = {
            column: [] if kind.is_nested() else kind.to_python()()
            for column, kind in model.column_types().items()
            if not kind.is_temporal()
        }
        return model.of([blank | values])

    with open_store(office.workspace) as store:
        talk |= {"file_id": max(row["file_id"] for row in store.table_rows("files"))}
        store.append("transcripts", filled(Transcripts, transcript_id=name, kind=name, cycle="1", **talk))
        item = {"item_id": name, "description": f"Redo the {name} map", "timeframe": "by Friday", "status": "open"}
        store.append("action_items", filled(ActionItems, transcript_id=name, owner_id=owner, **item))


class Staff:
    """One person with a link. No run follows their changes until a test asks for one."""

    def __init__(self, office, name="Capt Reyes", unit=None):
        self.link, self.background_runs = Link(name, unit), mock.Mock(state="current")
        self.client = TestClient(build_app(office.workspace, [self.link], 8000, self.background_runs), base_url=ORIGIN)
        assert self.client.get(self.link.address(8000)).status_code == 200

    def get(self, path, **where):
        return self.client.get(path, params={"cycle": "1", "iteration": 1} | where)

    def post(self, path, where, **fields):
        where = {"cycle": "1", "iteration": 1} | ({"id": where} if isinstance(where, str) else where)
        return self.client.post(path, params=where, json=fields, headers={"Origin": ORIGIN})

    def read(self, candidate):
        return html.unescape(self.get("/form", id=candidate).text)

    def version(self, candidate):
        return re.search(r'data-version="([^"]+)"', self.get("/form", id=candidate).text)[1]

    def edit(self, candidate, verb, target="", text="", **more):
        fields = {"verb": verb, "target": target, "text": text, "version": self.version(candidate)}
        return self.post("/form/edit", candidate, **fields | more)

    def sign(self, candidate, **more):
        return self.post("/form/sign", candidate, **{"version": self.version(candidate)} | more)
