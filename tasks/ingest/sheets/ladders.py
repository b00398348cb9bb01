"""The worded scales that surveys commonly use."""

from collections.abc import Collection

from ...text.folding import fold_text

# Worst first. A step's wordings are split by "|", the usual one first. Of two ladders that fit, the first is taken.
_LADDERS = (
    "Strongly disagree > Disagree|Somewhat disagree > Neutral|Neither agree nor disagree|Undecided"
    " > Agree|Somewhat agree > Strongly agree",
    "Strongly disagree > Disagree > Somewhat disagree|Slightly disagree > Neutral|Neither agree nor disagree"
    " > Somewhat agree|Slightly agree > Agree > Strongly agree",
    "Never|Almost never > Rarely|Seldom > Sometimes|Occasionally > Often|Usually|Frequently|Most of the time"
    " > Always|Almost always|Very often|Consistently",
    "Never > Sometimes > About half the time > Most of the time > Always",
    "Poor > Fair|Satisfactory > Good > Very good > Excellent|Outstanding",
    "Very poor|Terrible > Poor > Average|Fair|Acceptable|Adequate|Satisfactory|OK > Good > Excellent|Very good",
    "Poor > Below average > Average > Above average|Good > Excellent|Outstanding",
    "Unsatisfactory|Unacceptable > Marginal|Needs improvement > Satisfactory > Good|Very good > Excellent|Outstanding",
    "No show > Superficial > Unsatisfactory > Deficient > Marginal > Ordinary > Satisfactory > Very good > Excellent",
    "Below expectations|Does not meet expectations|Needs improvement|Below > Meets expectations|Meets"
    " > Exceeds expectations|Above expectations|Exceeds",
    "Below standards|Below standard|Below average|Below > Within standards|Within standard|Within average|Within"
    " > Above standards|Above standard|Above average|Above",
    "Very dissatisfied > Dissatisfied|Somewhat dissatisfied > Neutral|Neither satisfied nor dissatisfied"
    " > Satisfied|Somewhat satisfied > Very satisfied",
    "Very ineffective > Ineffective|Somewhat ineffective > Neutral > Effective|Somewhat effective > Very effective",
    "Very unlikely > Unlikely|Somewhat unlikely > Neutral > Likely|Somewhat likely > Very likely",
    "Not at all > Slightly|A little > Moderately|Somewhat > Very|A lot > Extremely|A great deal",
    "Beginning|Novice|Emerging > Developing > Proficient|Competent|Accomplished > Exemplary|Advanced|Expert",
    "Low > Medium|Moderate > High",
    "Very low > Low > Medium|Moderate|Average > High > Very high",
    "F > D > C > B > A",
)
_STEPS = [[{fold_text(word): word for word in step.split("|")} for step in ladder.split(" > ")] for ladder in _LADDERS]


def find_ladder(answers: Collection[str]) -> tuple[str, ...] | None:
    """The whole scale that has each of these answers on a step of its own, in their wording."""
    words = set(map(fold_text, answers))
    for steps in _STEPS:
        used = [words & step.keys() for step in steps]
        if sum(map(bool, used)) == len(words) == len(set().union(*used)):
            return tuple(
                step[min(own)] if own else next(iter(step.values())) for step, own in zip(steps, used, strict=True)
            )
    return None
