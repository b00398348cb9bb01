from datetime import datetime, timedelta

import pytest
from peerbrief.schemas.record import RECORD
from peerbrief.schemas.settings import Settings
from peerbrief.tasks.validate.iteration import validate_iteration

NAMES = {
    "A": ("Best", "Marcus"),
    "B": ("Long", "Hannah"),
    "C": ("O'Neil, Jr.", "Declan"),
    "D": ("Muñoz", "José"),
    "E": ("Van Dyke", "Pieter"),
    "F": ("Tillery", "Cody"),
    "G": ("Adeyemi", "Grace"),
    "H": ("Pruitt", "Dana"),
}


class Cycle:
    """A record that a test adds to, run by run."""

    def __init__(self):
        self.rows = {name: [] for name in RECORD}
        self.batch = 0
        self.clock = datetime(2026, 3, 1)

    @staticmethod
    def people(ids, **cells):
        unit = {"company": "A", "platoon": "1", "squad": "1"}
        return [{"candidate_id": i, "last_name": NAMES[i][0], "first_name": NAMES[i][1]} | unit | cells for i in ids]

    @staticmethod
    def sheet(rater, ratee, rank=1, **cells):
        remarks = [("tact", f"{rater} likes {ratee}."), ("bearing", f"{rater} doubts {ratee}.")]
        return {"rater": rater, "ratee": ratee, "rank": str(rank), "mark": "within", "remarks": remarks} | cells

    @classmethod
    def sheets(cls, ids="ABCDE", **changes):
        """Everyone ranks the others in order. `AB={...}` changes A's sheet about B, and `AB=None` leaves it out."""
        return [
            cls.sheet(rater, ratee, rank) | changes.get(rater + ratee, {})
            for rater in ids
            for rank, ratee in enumerate(ids.replace(rater, ""), 1)
            if changes.get(rater + ratee, {}) is not None
        ]

    def add(self, path, rows, same_run=False, sha256=None, **cells):
        self.batch += not same_run
        file_id = len(self.rows["files"]) + 1
        self.rows["files"].append(
            {"file_id": file_id, "batch": self.batch, "path": path, "sha256": sha256 or str(file_id)}
        )
        usual = {"file_id": file_id, "tab": "", "cycle": "1", "iteration": 1, "entry": 1, "finished": True}
        for number, given in enumerate(rows, 2):
            row = usual | {"row": number, "whole": False} | cells | given
            for key, table in (("candidate_id", "roster_rows"), ("rank", "ranking_rows"), ("mark", "mark_rows")):
                if key in row:
                    self.rows[table].append(row)
            self.rows["scale_rows"] += [
                row | {"question": name, "answer": answer} for name, answer in row.get("scores", {}).items()
            ]
            for side, (trait, text) in zip(("positive", "negative"), row.get("remarks", ()), strict=False):
                self.rows["remark_rows"].append(row | {"side": side, "slot": 1, "trait": trait, "text": text})
        return file_id

    def _event(self, table, **cells):
        self.clock += timedelta(minutes=1)
        self.rows[table].append({"batch": self.batch, "made_at": self.clock} | cells)

    def withdraw(self, file_id):
        self._event("withdrawals", file_id=file_id)

    def withdraw_sheet(self, rater, ratee):
        self._event("withdrawals", cycle="1", iteration=1, rater_id=rater, ratee_id=ratee)

    def fix(self, kind, candidate_id, **cells):
        number = len(self.rows["fixes"]) + 1
        usual = {"fix_id": number, "undone": False, "cycle": "1", "iteration": 1}
        self._event("fixes", **usual | {"kind": kind, "candidate_id": candidate_id} | cells)

    def undo(self):
        self._event("fixes", **self.rows["fixes"][-1] | {"undone": True})

    def close(self, squad="1", closed=True):
        place = {"cycle": "1", "iteration": 1, "company": "A", "platoon": "1", "squad": squad}
        self._event("closures", closure_id=len(self.rows["closures"]) + 1, closed=closed, **place)

    def validate(self, iteration=1, settings=None):
        sheet_tables = ("ranking_rows", "mark_rows", "remark_rows", "scale_rows")
        record = {
            name: model.of(row for row in self.rows[name] if name not in sheet_tables or row["iteration"] == iteration)
            for name, model in RECORD.items()
        }
        return Validated(validate_iteration(record, "1", iteration, settings or Settings()))


class Validated(dict):
    def __init__(self, tables):
        super().__init__(tables)
        counts = self["row_counts"]
        assert (counts["read"] == counts["used"] + counts["set_aside"] + counts["superseded"]).all()
        self.counts = counts["file_id", "read", "used", "set_aside", "superseded"].rows()
        self.ranks = self._by_pair("rankings", "rank")
        self.marks = self._by_pair("marks", "mark")
        self.praise = {
            row["rater_id"] + row["candidate_id"]: row["text"]
            for row in self["remarks"].filter(side="positive").to_dicts()
        }
        self.faults = self["problems"].filter(severity="set_aside").select("code", "row").rows()
        self.notices = self["problems"].filter(severity="notice")["code"].to_list()
        self.public = " ".join(self["problems"]["cause"]) + " ".join(self["problems"]["remedy"])
        self.loose = self["loose_remarks"]["text"].to_list()
        self.counted = [
            self[name].drop("source", strict=False).rows()
            for name in ("members", "rankings", "marks", "remarks", "participation")
        ]

    def _by_pair(self, table, column):
        return {rater + ratee: value for rater, ratee, value in self[table]["rater_id", "candidate_id", column].rows()}


@pytest.fixture
def new_cycle():
    return Cycle


@pytest.fixture
def cycle():
    """A to E in squad 1, and F to H in squad 2, with no sheets yet."""
    cycle = Cycle()
    cycle.add("roster.csv", Cycle.people("ABCDE") + Cycle.people("FGH", squad="2"))
    return cycle
