"""A problem's remedy for the Mend page. The stored one is for the terminal, and may name a command."""

from ...schemas.problems import Problem
from ...schemas.school_words import Words

_BY_CODE = {
    "unplaced": "Bring the file again under “Bring files”, and choose its iteration there.",
    "about_leaver": "If they finished this iteration, have their leaving hold from the next.",
    "roster_change_waits": "If it should, reopen the squad.",
    "withdrawal_waits": "To take it out, reopen the squad.",
} | dict.fromkeys(
    ("ambiguous_cycle", "new_roster"), "Bring the file again under “Bring files”, and choose its cycle there."
)
_PHRASES = {
    "run `peerbrief withdraw FILE --earlier`": "withdraw all but its latest version under “Files taken in”",
    "run `peerbrief withdraw FILE --latest`": "withdraw its latest version under “Files taken in”",
    "To remove a sheet, run `peerbrief withdraw`": "If they should not, withdraw all but its latest version under "
    "“Files taken in”",
    "Run it again with --iteration N, or move it to inbox/iteration-N/": "Bring it again, and choose its iteration",
    "Add the roster and run again": "Bring the roster",
    " and run again": " and bring the file again",
}


def remedy_on_page(problem: Problem, words: Words) -> str:
    if problem["code"] in _BY_CODE:
        return words(_BY_CODE[problem["code"]])
    remedy = problem["remedy"]
    for command, on_page in _PHRASES.items():
        remedy = remedy.replace(command, on_page)
    return remedy
