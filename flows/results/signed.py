"""Keeps signed results in the store as they were signed, and notes how each stands against its draft."""

import json
from collections.abc import Sequence

from ...schemas.context import Place
from ...schemas.drafts import RESULT_TABLES, Row, join_results, peer_assessment, split_results, to_json
from ...schemas.progress import Forms
from ...schemas.review import Reviewed
from ...sql.review import by_candidate, iteration_of, load_drafts
from ...sql.store import Store
from ...tasks.review.amendment import Comparison, signed_result


def pin_signed(store: Store, place: Place, signatures: Sequence[Row], *, just_signed: bool = False) -> None:
    """Puts the signed results in place of whatever the sheets now give, which is kept for the review page."""
    here = iteration_of(place)
    reviewed = {row["candidate_id"]: row for row in store.table_rows("reviewed", **here)} if signatures else {}
    due = [row for row in signatures if reviewed.get(row["candidate_id"], {}).get("version") != row["version"]]
    if not due:
        return
    candidates = [row["candidate_id"] for row in due]
    theirs = here | {"candidate_id": candidates}
    drafts = load_drafts(store, place, candidates)
    edited = {} if just_signed else split_results({name: store.table(name, **theirs) for name in RESULT_TABLES})
    forms = {row["candidate_id"]: json.loads(row["content"]) for row in store.table_rows("forms", **theirs)}
    edits, kept = (by_candidate(store.table_rows(name, **theirs), "made_at") for name in ("edits", "kept_as_signed"))
    remark_ids = dict(store.table("screened_remarks", **theirs).group_by("candidate_id").agg("remark_id").iter_rows())

    results, pinned = [signed_result(row) for row in due], []
    for candidate, signature, result in zip(candidates, due, results, strict=True):
        counting, outdated = set(remark_ids.get(candidate, ())), False
        if candidate in edited and candidate in forms:
            by_staff = {name: forms[candidate][name] for name in ("comment", "actions")}
            draft = edited[candidate] | by_staff | {"peer_assessment": peer_assessment(drafts[candidate])}
            outdated = Comparison(signature, draft, edits.get(candidate, []), counting).is_to_amend(
                kept.get(candidate, [])
            )
        raters = drafts[candidate]["standings"][0]["raters"] if candidate in drafts else 0
        # A remark that staff hold back after signing leaves the warehouse's remarks all the same.
        still = signature if just_signed else reviewed.get(candidate, signature)
        pinned.append(
            {
                "candidate_id": candidate,
                "draft": to_json(drafts[candidate]) if candidate in drafts else None,
                "peer_assessment": peer_assessment(result),
                "publishable": sorted(set(signature["publishable"]) & set(still["publishable"])),
                "version": signature["version"],
                "outdated": outdated,
                "remarks_gone": raters != result["standings"][0]["raters"]
                or not counting >= set(signature["publishable"]),
            }
        )
    for name, frame in (join_results(results) | {"forms": Forms.of(due), "reviewed": Reviewed.of(pinned)}).items():
        store.delete(name, **theirs)
        store.append(name, frame, **here)
