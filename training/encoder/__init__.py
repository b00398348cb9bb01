"""The encoder of screening and themes, from model-written remarks and real reviews. It takes an hour of one core."""

import json
from pathlib import Path

from ...reports.catalogue import shipped_catalogue
from ...tasks.models.encoder.behaviours import WORDS_FILE
from ...tasks.models.encoder.graph import TABLE_FILE, TOKENIZER_FILE
from ...tasks.models.encoder.runner import WEIGHTS_FILE
from .everyday import everyday_words
from .lessons import all_lessons


def rebuild(reviews: Path) -> Path:
    from .export import export, export_token_table
    from .fine_tuning import base_tokenizer, fine_tune

    lessons, tokenizer = all_lessons(reviews), base_tokenizer()
    weights = fine_tune(lessons, tokenizer)
    export(weights, WEIGHTS_FILE)
    export_token_table(weights, TABLE_FILE)
    tokenizer.save(str(TOKENIZER_FILE), pretty=False)
    words = {"behaviours": list(shipped_catalogue()), "everyday": everyday_words(lessons)}
    WORDS_FILE.write_text(json.dumps(words) + "\n", encoding="utf-8")
    return WEIGHTS_FILE
