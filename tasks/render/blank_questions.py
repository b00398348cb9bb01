"""What a blank sheet asks, on paper and in a workbook: its columns and its instructions."""

from typing import NamedTuple

from ...schemas.questions import Question
from ...schemas.rubric import SIDES, Rubric


class Column(NamedTuple):
    header: str
    width: int
    kind: str  # rank, mark, trait, scale or text.
    scale: Question | None = None

    @property
    def is_asked_of_self(self) -> bool:
        """Of a self-rating, only the scores and the mark are kept."""
        return self.kind in ("mark", "scale")


def answer_columns(rubric: Rubric) -> list[Column]:
    """Each is headed so that the filled workbook reads back."""
    return [column for question in rubric.questions for column in _columns(question, rubric)]


def _columns(question: Question, rubric: Rubric) -> list[Column]:
    header = question.header or question.name
    match question.kind:
        case "ranking":
            return [
                Column("Rank (highest = best)", 16, "rank") if rubric.best_rank == "high" else Column("Rank", 7, "rank")
            ]
        case "mark":
            return [Column("Assessment", 16, "mark")]
        case "scale":
            return [Column(header, 16 if len(header) < 40 else 28, "scale", question)]
        case "text":
            return [Column(header, 42, "text")]
    return [
        Column(f"{side.capitalize()} {part} {slot}", width, kind)
        for side in SIDES
        for slot in range(1, rubric.traits_per_side + 1)
        for part, width, kind in (("trait", 17, "trait"), ("remark", 42, "text"))
    ]


def has_own_sheet(rubric: Rubric) -> bool:
    return rubric.self_ratings and any(column.is_asked_of_self for column in answer_columns(rubric))


def scale_ends(scale: Question) -> str:
    """Such as "1 (worst) to 5 (best)"."""
    if scale.labels:
        return f"{scale.labels[0]} (worst) to {scale.labels[-1]} (best)"
    at_low, at_high = ("worst", "best") if scale.best == "high" else ("best", "worst")
    return f"{scale.low} ({at_low}) to {scale.high} ({at_high})"


def instructions(squadmates: int, rubric: Rubric) -> str:
    mates, most = rubric.words("your squadmates"), rubric.traits_per_side
    order = f"{squadmates} (best) to 1" if rubric.best_rank == "high" else f"1 (best) to {squadmates}"
    ends = {scale_ends(scale) for scale in rubric.scales.values()}
    gifts = {
        "mark": "an assessment",
        "scale": f"a score from {min(ends)} on each scale" if len(ends) == 1 else "a score on each scale",
        "traits": f"up to {most} positive and {most} negative traits with a remark on what you saw",
        "text": "a written answer to each question, on what you saw",
    }
    given = ", and ".join(gift for kind, gift in gifts.items() if rubric.asks(kind))
    sentences = {
        f"Rank {mates} from {order}, using each number once.": rubric.asks("ranking"),
        f"Give each {'' if rubric.asks('ranking') else f'of {mates} '}{given}.": given,
        "Then rate yourself, last.": has_own_sheet(rubric),
        "Remarks may be quoted without your name, so do not name yourself or anyone else.": rubric.asks("traits")
        or rubric.texts,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)
