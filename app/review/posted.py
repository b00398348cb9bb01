"""What the pages' forms send."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, StringConstraints

from ...schemas.errors import InputError

MAX_CHARACTERS = 10_000


def _printable(text: str) -> str:
    return "".join(c for c in text.replace("\t", " ") if c == "\n" or unicodedata.category(c) != "Cc").strip()


Text = Annotated[str, StringConstraints(max_length=MAX_CHARACTERS), AfterValidator(_printable)]


class PostedFields(BaseModel):
    """The fields of any of the page's forms."""

    verb: Text = ""
    target: Text = ""
    text: Text = ""
    reason: Text = ""
    version: Text = ""
    accept: bool = False
    versions: dict[str, str] = {}

    def needed_text(self) -> str:
        if not self.text:
            raise InputError("Nothing was saved, as the text is empty. Write it, and save again.")
        return self.text
