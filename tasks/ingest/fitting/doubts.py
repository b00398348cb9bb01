"""What the files leave open, and the answers given to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Doubt:
    question: str
    choices: tuple[str, ...]
    setting: str  # What to change later.
    # None where a wrong guess would give a wrong number.
    assumed: str | None = None
    # Whether the answer is all the choices, in order, as their numbers from 1: "3 1 2".
    is_order: bool = False

    def read(self, answer: str) -> tuple[str, ...] | None:
        """The choices that an answer picks; None if it does not fit."""
        if not self.is_order:
            return next(((choice,) for choice in self.choices if choice.casefold() == answer.strip().casefold()), None)
        numbers = answer.replace(",", " ").split()
        fits = sorted(numbers) == sorted(str(at + 1) for at in range(len(self.choices)))
        return tuple(self.choices[int(number) - 1] for number in numbers) if fits else None


@dataclass
class Doubts:
    answers: Mapping[str, str]  # By question.
    open: list[Doubt] = field(default_factory=list)
    raised: list[Doubt] = field(default_factory=list)  # Those with an answer too.

    def settle(self, doubt: Doubt) -> tuple[str, ...]:
        """The answer. Without one the doubt stays open, and work goes on with a stand-in."""
        if doubt not in self.raised:
            self.raised.append(doubt)
        if answer := doubt.read(self.answers.get(doubt.question, "")):
            return answer
        if doubt not in self.open:
            self.open.append(doubt)
        return doubt.choices if doubt.is_order else (doubt.assumed or doubt.choices[0],)
