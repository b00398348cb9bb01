"""Problems and concerns, as staff read them. Only the workbook and the concerns, both private, show details."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...schemas.concerns import Concern, describe_matter, group_matters
from ...schemas.wording import problem_line

Rows = Sequence[Mapping[str, Any]]


def missing_line(rater: Mapping[str, Any]) -> str:
    unranked = rater["sheets"] and not rater["ranked"]
    lacks = f"{rater['sheets']} of {rater['expected']} sheets" + (", no ranking that counts" if unranked else "")
    return f"{rater['candidate_id']} {rater['name']} (squad {rater['unit']}): {lacks}"


def formless_line(candidate: Mapping[str, Any]) -> str:
    return f"{candidate['candidate_id']} {candidate['name']} (squad {candidate['unit']})"


FORMLESS = "No form, as fewer than three raters would not be anonymous"


def problems_text(problems: Rows, missing: Rows, formless: Rows) -> str:
    sections = {
        "Problems and notices (details are in private/problems.xlsx)": map(problem_line, problems),
        "Missing or incomplete sheets": map(missing_line, missing),
        FORMLESS: map(formless_line, formless),
    }
    listed = {title: "".join(f"  {line}\n" for line in lines) for title, lines in sections.items()}
    return "\n".join(f"{title}:\n{lines}" for title, lines in listed.items() if lines)


def problems_workbook(problems: Rows, missing: Rows, formless: Rows) -> bytes:
    from .spreadsheet import Tab, workbook

    def tab(rows: Rows, columns: str) -> Tab:
        return Tab(columns.split(), [[row[column] for column in columns.split()] for row in rows])

    where = "problem_id severity cycle iteration file tab row column cause remedy detail"
    return workbook(
        {
            "Problems": tab([problem for problem in problems if not problem["acknowledged"]], where),
            "Not submitted": tab(missing, "cycle iteration unit candidate_id name sheets expected ranked"),
            "No form": tab(formless, "cycle iteration unit candidate_id name reason"),
            "Acknowledged": tab([problem for problem in problems if problem["acknowledged"]], f"{where} acknowledged"),
        }
    )


CONCERN_HEADINGS = {
    "concern": "These remarks may report misconduct or a risk to someone, the most urgent first. None is on a form.",
    "doubtful": "Worth a look: screening is unsure of these. They are on no form, and do not stop signing.",
    "unread": "Screening could not read these remarks, so they are unread and on no form. Have someone read each.",
}


def concerns_text(concerns: list[Concern]) -> str:
    blocks, matters = [], group_matters(concerns)
    for level, heading in CONCERN_HEADINGS.items():
        entries = [_matter_text(reports) for reports in matters if reports[0]["level"] == level]
        blocks += [f"{heading}\n", *entries] if entries else []
    return "\n".join(blocks)


def _matter_text(reports: list[Concern]) -> str:
    return f"{describe_matter(reports)}\nAbout: {reports[0]['about']}, cycle {reports[0]['cycle']}\n" + "".join(
        f"  [{row['concern_id']}] Iteration {row['iteration'] or 'unknown'}. Source: {row['source']}\n"
        f"  Remark: {row['text']}\n"
        for row in reports
    )
