"""Screening's encoder, from model-written remarks and real reviews. It takes about 20 minutes on two cores."""

from pathlib import Path

from ...tasks.models.screener.encoder import TOKENIZER_FILE, WEIGHTS_FILE
from .corpus import training_remarks
from .lessons import lessons_of, review_lessons
from .reviews import read_reviews


def rebuild(reviews: Path) -> Path:
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    from .export import export
    from .fine_tuning import BASE_MODEL, fine_tune

    tokenizer = Tokenizer.from_file(hf_hub_download(BASE_MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    lessons = lessons_of(training_remarks()) + review_lessons(read_reviews(reviews, held_out=False))
    export(fine_tune(lessons, tokenizer), WEIGHTS_FILE)
    tokenizer.save(str(TOKENIZER_FILE), pretty=False)
    return WEIGHTS_FILE
