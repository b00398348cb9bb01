"""What a purge means for concerns. One outlives its writer and its file, and goes only with whom it is about."""

from ...schemas.wording import counted
from ...sql.erasure import Eraser
from ...tasks.review.mentions import mention_of, stand_in

ERASED_SOURCE = "a sheet that was erased"


class ConcernsBefore:
    """Taken before anything is erased."""

    def __init__(self, store: Eraser) -> None:
        self.open = {row["concern_id"] for row in store.rows("concerns")}
        self.outliving: set[str] = set()

    def erase_person(self, store: Eraser, cycle: str, candidate: str, leaver: str, names: set[str]) -> None:
        """What they wrote passes to the nameless `leaver` in their place, who still tells its squad."""
        for row in store.table_rows("concerns", cycle=cycle):
            which = {"cycle": cycle, "concern_id": row["concern_id"]}
            if row["rater_id"] == candidate:
                store.reword("concerns", "rater_id", leaver, **which)
                self._outlive(store, which)
            if names:
                store.reword("concerns", "text", mention_of(names).sub(stand_in, row["text"]), **which)

    def erase_source(self, store: Eraser, paths: set[str]) -> None:
        """A concern that has been dealt with goes with its file."""
        for row in store.table_rows("concerns"):
            if row["source"].startswith(tuple(f"{path}, " for path in paths)):
                which = {"cycle": row["cycle"], "concern_id": row["concern_id"]}
                if row["concern_id"] in self.open:
                    self._outlive(store, which)
                else:
                    store.erased["concerns"] += store.delete("concerns", **which)

    def account(self, store: Eraser) -> list[str]:
        left = {row["concern_id"] for row in store.table_rows("concerns")}
        lines = []
        if kept := self.outliving & left:
            lines.append(f"Kept, until whom it is about is purged: {_listed(kept, 'concern')}.")
        if lost := self.open - left:
            lines.append(
                f"Erased with whom it is about, though nobody has acted on it: {_listed(lost, 'open concern')}."
            )
        return lines

    def _outlive(self, store: Eraser, which: dict[str, str]) -> None:
        store.reword("concerns", "source", ERASED_SOURCE, **which)
        self.outliving.add(which["concern_id"])


def _listed(ids: set[str], noun: str) -> str:
    return f"{counted(len(ids), noun)} ({', '.join(sorted(ids))})"
