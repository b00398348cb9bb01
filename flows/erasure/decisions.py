"""What a purge means for acknowledgements and withdrawals, whose reasons are staff's own words."""

from ...schemas.problems import Problem, faulty_sheets
from ...sql.erasure import Eraser
from ...tasks.ingest.roster.people import People
from ...tasks.review.mentions import mention_of, stand_in

DECISIONS = ("acknowledgements", "withdrawals")


def erase_acknowledged_about(store: Eraser, cycle: str, candidate: str, people: People) -> None:
    """Call it while the problems are still stored. A problem that also covers others' sheets stays acknowledged."""

    def is_theirs(problem: Problem) -> bool:
        if sheets := faulty_sheets(problem):
            return all(sheet.rater_id == candidate or people.match(sheet.ratee) == (candidate,) for sheet in sheets)
        return people.by_id[candidate].label in problem["cause"]

    acknowledged = (problem for problem in store.rows("problems") if problem["acknowledged"])
    theirs = [problem["problem_id"] for problem in acknowledged if problem["cycle"] == cycle and is_theirs(problem)]
    store.erased["acknowledgements"] += store.delete("acknowledgements", problem_id=theirs)


def erase_name_from_reasons(store: Eraser, cycle: str, names: set[str]) -> None:
    """A decision on a whole file has no cycle."""
    for table in DECISIONS if names else ():
        for row in store.table_rows(table):
            if (
                row["cycle"] in (cycle, None)
                and (new := mention_of(names).sub(stand_in, row["reason"])) != row["reason"]
            ):
                store.reword(table, "reason", new, cycle=row["cycle"], reason=row["reason"])
                store.erased["staff's text that names them"] += 1


def erase_decisions_on(store: Eraser, emptied_files: list[int]) -> None:
    for table in DECISIONS:
        store.erased[table] += store.delete(table, file_id=emptied_files)
