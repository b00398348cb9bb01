"""The settings of `peerbrief.toml`. Each field's description is also its comment there and its line in the manual."""

import tomllib
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, ValidationError, model_validator

from .errors import InputError
from .questions import Section, Word
from .rubric import Rubric


class Input(Section):
    headers: dict[Word, Word] = Field(
        default={},
        description="Headers that peerbrief does not know, each with the column it means.",
        examples=[{"Who are you?": "rater_id"}],
    )


class Text(Section):
    screening: bool = Field(
        default=True, description="Hold back unsafe remarks. Concerns are held back whatever this says."
    )
    spelling: Literal["cautious", "thesis", "off"] = Field(
        default="cautious", description="How quotes are corrected for print."
    )
    glossary: tuple[Word, ...] = Field(
        default=(), description="The unit's own words, never corrected.", examples=[["Quigley"]]
    )
    word_forms: Literal["stems", "lemmas"] = Field(
        default="stems", description="What words are reduced to for matching."
    )
    quotes: Literal["coverage", "thesis"] = Field(
        default="coverage", description="How the quotes of a trait are picked."
    )
    quote_weighting: Literal["none", "per_ngram", "mean_length"] = Field(
        default="none", description="How the thesis's quote rating allows for length."
    )


class Paragraph(Section):
    method: Literal["composed", "thesis"] = Field(
        default="composed",
        description="Say what peers agreed on, or join the best-rated sentences as the thesis does.",
    )
    rating: Literal["tfidf", "correlation", "regression", "both"] = Field(
        default="tfidf", description="What rates the bank's sentences besides TF-IDF against the candidate's remarks."
    )
    classifier: Literal["default", "naive_bayes", "keywords"] = Field(
        default="default", description="What sorts a unit's own sentences into bins."
    )
    bin_size: int = Field(default=30, ge=10, description="The most sentences that a bin of the bank keeps.")


class Form(Section):
    kind: Literal["full", "short"] = Field(
        default="full", description="A full form for everyone, or the short form for below-standard candidates only."
    )
    paper: Literal["letter", "a4", "legal"] = Field(default="letter", description="The paper size.")
    school: str = Field(
        default="", description="The name at the head of each form.", examples=["Officer Candidates School"]
    )
    template: str | None = Field(
        default=None,
        description="A Jinja2 template to use for the form, relative to the workspace.",
        examples=["form.html"],
    )


class Transcripts(Section):
    own_tags: bool = Field(
        default=False, description="Train the tagger on the `tags` column of the workspace's turns tables."
    )
    tagger: Literal["default", "lsa", "lsa+"] = Field(
        default="default", description="How turns are tagged. The paper's two methods need own_tags."
    )
    predictor: Literal["default", "lsa"] = Field(default="default", description="How a team's score is predicted.")
    action_items: Literal["default", "paper", "flat"] = Field(
        default="default", description="How action items are found."
    )

    @model_validator(mode="after")
    def _has_tags_to_learn(self) -> Self:
        if self.tagger != "default" and not self.own_tags:
            raise ValueError(f"the {self.tagger} tagger learns from your own tags, so set own_tags = true")
        return self


class Schedule(Section):
    cron: str = Field(
        default="* * * * *", description="When `peerbrief serve` looks in the inbox, in this machine's time zone."
    )
    settle_seconds: float = Field(
        default=5, ge=0, description="How long a file must lie unchanged before a scheduled run takes it in."
    )
    port: int = Field(
        default=0, ge=0, le=65535, description="The port of Prefect's UI on this machine; 0 picks a free one."
    )
    notify: tuple[str, ...] = Field(
        default=(),
        description="A command to run on a new failure or concern. It gets JSON with no remark on standard input.",
        examples=[["python", "page_duty_officer.py"]],
    )


class Compute(Section):
    workers: int = Field(
        default=0, ge=0, le=61, description="How many worker processes to use; 0 means one a core, up to 8."
    )
    cache_mb: int = Field(default=1000, ge=0, description="The size that each run prunes the cache to, in megabytes.")
    dask: str | None = Field(
        default=None, description="A Dask scheduler to run the stages on instead.", examples=["tcp://127.0.0.1:8786"]
    )


class Settings(Section):
    rubric: Rubric = Rubric()
    input: Input = Input()
    text: Text = Text()
    paragraph: Paragraph = Paragraph()
    form: Form = Form()
    transcripts: Transcripts = Transcripts()
    schedule: Schedule = Schedule()
    compute: Compute = Compute()


def load_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    try:
        return Settings.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8 and run again.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}. Correct that line and run again.") from None
    except ValidationError as error:
        faults = "".join(
            f"\n  {'.'.join(map(str, fault['loc']))}: "
            + ("no such setting" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, "))
            for fault in error.errors()
        )
        raise InputError(f"Correct these settings in {path} and run again:{faults}") from None
