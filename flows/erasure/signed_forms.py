"""What a purge means for signed forms and staff's edits."""

from ...schemas.drafts import Row
from ...schemas.workspace import Workspace
from ...sql.erasure import Eraser
from ...tasks.review.mentions import mention_of, stand_in

# Where staff's own words are kept. The values of other kinds of edit are marks and ids.
STAFF_TEXT: list[tuple[str, str, Row]] = [
    ("edits", "value", {"kind": ["wording", "theme", "paragraph", "goals", "comment", "action"]}),
    ("edits", "reason", {}),
    ("kept_as_signed", "reason", {}),
    ("receipts", "text", {}),
    ("concern_actions", "text", {}),
]


class ReviewBefore:
    """Taken before anything is erased. A person's or a cycle's own records go with their other rows."""

    def __init__(self, store: Eraser) -> None:
        self.signatures = store.table_rows("signatures")
        self.members = _members(store)
        self.counted = store.table_rows("row_counts")
        reworded = [edit["target"] for edit in store.table_rows("edits", kind="wording")]
        self.reworded = store.table_rows("screened_remarks", remark_id=reworded)
        self.texts = self._texts(store)
        self.naming: set[str] = set()  # The signed files whose form or reason names the erased person.

    def erase_name(self, store: Eraser, cycle: str, names: set[str]) -> None:
        """From what staff wrote about others. On a namesake's form, the name that they share is the namesake's."""
        theirs = {
            row["candidate_id"]: {row["first_name"], row["last_name"]}
            for row in store.table_rows("members", cycle=cycle)
        }

        def without_name(row: Row, text: str | None) -> str | None:
            others = names - theirs.get(row["candidate_id"], set())
            return mention_of(others).sub(stand_in, text) if text and others else text

        for table, column, only in STAFF_TEXT:
            for row in store.table_rows(table, cycle=cycle, **only):
                if (new := without_name(row, row[column])) != row[column]:
                    where = {name: row[name] for name in ("cycle", "candidate_id", column) if row[name]}
                    store.reword(table, column, new, **where, **only)
                    store.erased["staff's text that names them"] += 1
        for row in store.table_rows("signatures", cycle=cycle):
            if any(without_name(row, row[part]) != row[part] for part in ("content", "reason")):
                self.naming.add(row["file"])

    def erase_rewordings(self, store: Eraser) -> None:
        """A reworded remark still says what the erased one did."""
        gone = self.texts - self._texts(store)
        ids = [row["remark_id"] for row in self.reworded if " ".join(row["text"].split()) in gone]
        store.erase(kind="wording", target=ids)

    def erased_files(self, store: Eraser) -> list[str]:
        kept = {row["file"] for row in store.table_rows("signatures")}
        return [row["file"] for row in self.signatures if row["file"] not in kept]

    def out_of_reach(self, store: Eraser, workspace: Workspace, file_ids: list[int], cycles: list[str]) -> list[str]:
        """Others' signed forms that may hold what is erased: a person's squadmates', or all in a file's iterations."""
        squads = {member[:-1] for member in self.members - _members(store)}
        iterations = {(row["cycle"], row["iteration"]) for row in self.counted if row["file_id"] in file_ids}
        return sorted(
            f"{workspace.root / row['file']} (another candidate's signed form, which "
            f"{'names them and ' * (row['file'] in self.naming)}stays as signed)"
            for row in store.table_rows("signatures", cycle=cycles)
            if row["file"] in self.naming
            or (_squad(row) in squads if squads else not iterations or _squad(row)[:2] in iterations)
        )

    def _texts(self, store: Eraser) -> set[str]:
        cycles = {row["cycle"] for row in self.reworded}
        return {" ".join(text.split()) for cycle in cycles for text in store.distinct("remark_rows", "text", cycle)}


def _squad(row: dict[str, object]) -> tuple[object, ...]:
    return tuple(row[name] for name in ("cycle", "iteration", "company", "platoon", "squad"))


def _members(store: Eraser) -> set[tuple[object, ...]]:
    return {(*_squad(row), row["candidate_id"]) for row in store.table_rows("members")}
