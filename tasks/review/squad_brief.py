"""A squad's brief as it stands now, with edits that no run has followed yet."""

from collections.abc import Sequence

from ...schemas.drafts import Row
from ..assemble.brief import squad_brief
from .form import Form
from .squad_file import SquadFile


def current_brief(squad: SquadFile, forms: Sequence[Form]) -> Row:
    contents = {form.candidate: form.shown_content for form in forms if form.shown_content}
    items = (item for own in squad.action_items.values() for item in own)
    return squad_brief((form.person for form in forms), contents, squad.concerns, items)
