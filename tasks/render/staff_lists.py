"""Problems and concerns, as staff read them. Only the workbook and the concerns, both private, show details."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...schemas.concerns import Concern, describe_matter, group_matters
from ...schemas.school_words import Words
from ...schemas.wording import problem_line
from .problem_words import in_school_words

Rows = Sequence[Mapping[str, Any]]
CycleWords = Mapping[str | None, Words]


def missing_line(rater: Mapping[str, Any], words: CycleWords) -> str:
    unranked = rater["sheets"] and rater["ranked"] is False
    lacks = f"{rater['sheets']} of {rater['expected']} sheets" + (", no ranking that counts" if unranked else "")
    return f"{person_line(rater, words)}: {lacks}"


def person_line(person: Mapping[str, Any], words: CycleWords) -> str:
    return f"{person['candidate_id']} {person['name']} ({words[person['cycle']].squads([person['unit']])})"


def small_squad_advice(formless: Rows, words: CycleWords) -> str:
    """What squads of three or fewer get, once however many there are. Empty if there is none."""
    return next((words[row["cycle"]](row["reason"]) for row in reversed(formless) if row["too_small"]), "")


def worded_problem_line(problem: Mapping[str, Any], words: CycleWords) -> str:
    return problem_line(in_school_words(problem, words[problem["cycle"]]))


FORMLESS = "No form, as fewer than three raters would not be anonymous"


def problems_text(problems: Rows, missing: Rows, formless: Rows, words: CycleWords) -> str:
    sections = {
        "Problems and notices (details are in private/problems.xlsx)": [
            worded_problem_line(row, words) for row in problems
        ],
        "Missing or incomplete sheets": [missing_line(row, words) for row in missing],
        FORMLESS: [*(person_line(row, words) for row in formless), small_squad_advice(formless, words)],
    }
    listed = {title: "".join(f"  {line}\n" for line in lines if line) for title, lines in sections.items()}
    return "\n".join(f"{title}:\n{lines}" for title, lines in listed.items() if lines)


def problems_workbook(problems: Rows, missing: Rows, formless: Rows, words: CycleWords) -> bytes:
    from .spreadsheet import Tab, workbook

    def tab(rows: Rows, columns: str) -> Tab:
        return Tab(columns.split(), [[row[column] for column in columns.split()] for row in rows])

    problems = [in_school_words(row, words[row["cycle"]]) for row in problems]
    formless = [{**row, "reason": words[row["cycle"]](row["reason"])} for row in formless]
    ranked = " ranked" * any("ranking" in each.kinds for each in (words[None], *words.values()))
    where = "problem_id severity cycle iteration file tab row column cause remedy detail"
    return workbook(
        {
            "Problems": tab([problem for problem in problems if not problem["acknowledged"]], where),
            "Not submitted": tab(missing, f"cycle iteration unit candidate_id name sheets expected{ranked}"),
            "No form": tab(formless, "cycle iteration unit candidate_id name reason"),
            "Acknowledged": tab([problem for problem in problems if problem["acknowledged"]], f"{where} acknowledged"),
        }
    )


CONCERN_HEADINGS = {
    "concern": "These remarks may report misconduct or a risk to someone, the most urgent first. None is on a form.",
    "doubtful": "Worth a look: screening is unsure of these. They are on no form, and do not stop signing.",
    "unread": "Screening could not read these remarks, so they are unread and on no form. Have someone read each.",
}


def concerns_text(concerns: list[Concern], words: CycleWords) -> str:
    blocks, matters = [], group_matters(concerns)
    for level, heading in CONCERN_HEADINGS.items():
        entries = [_matter_text(reports, words) for reports in matters if reports[0]["level"] == level]
        blocks += [f"{heading}\n", *entries] if entries else []
    return "\n".join(blocks)


def _matter_text(reports: list[Concern], words: CycleWords) -> str:
    matter = words[reports[0]["cycle"]](describe_matter(reports))
    return f"{matter}\nAbout: {reports[0]['about']}, cycle {reports[0]['cycle']}\n" + "".join(
        f"  [{row['concern_id']}] Iteration {row['iteration'] or 'unknown'}. Source: {row['source']}\n"
        f"  Remark: {row['text']}\n"
        for row in reports
    )
