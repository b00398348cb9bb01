"""Fine-tunes the encoder. The only code that needs PyTorch."""

# pyright: reportMissingImports=false

import random
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn import functional
from transformers import AutoModel

from ...tasks.models.screener.heads import HEADS, QUESTIONS
from .lessons import UNKNOWN, Lesson, varied

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
PASSES, BATCH, LONGEST = 3, 48, 72
# A run for each rate. The mean of their weights raises fewer false alarms than either.
LEARNING_RATES, HEAD_LEARNING_RATE, WARM_UP = (1e-4, 1.3e-4), 1e-3, 0.06
LABEL_DOUBT = 0.03  # Some labels are wrong, and a model that is sure of them all is sure of its mistakes too.
# A rare answer would be drowned by the common ones.
WEIGHTS = {"concern": 2.0, "abusive": 1.5, "reveals_writer": 1.5, "sensitive": 1.5, "unsafe": 2.0, "praise": 0.6}


def fine_tune(lessons: Sequence[Lesson], tokenizer: Tokenizer) -> dict[str, np.ndarray]:
    """The encoder's weights by name, with `head.weight` and `head.bias` over its mean output."""
    runs = [_run(lessons, tokenizer, rate, random.Random(seed)) for seed, rate in enumerate(LEARNING_RATES)]
    return {name: np.mean([run[name] for run in runs], axis=0) for name in runs[0]}


def _run(lessons: Sequence[Lesson], tokenizer: Tokenizer, top_rate: float, rng: random.Random) -> dict[str, np.ndarray]:
    torch.manual_seed(0)  # Weights can be averaged only if they start the same.
    encoder = AutoModel.from_pretrained(BASE_MODEL, add_pooling_layer=False).train()
    encoder.embeddings.word_embeddings.requires_grad_(False)  # Words that training lacks keep their neighbours.
    head = torch.nn.Linear(encoder.config.hidden_size, len(HEADS))
    tuned = [weights for weights in encoder.parameters() if weights.requires_grad]
    optimiser = torch.optim.AdamW([{"params": tuned}, {"params": head.parameters()}], fused=True)
    rates = (top_rate, HEAD_LEARNING_RATE)
    batches = [batch for _ in range(PASSES) for batch in _batches(list(varied(lessons, rng)), tokenizer, rng)]
    for step, (ids, answers, topics) in enumerate(batches):
        done = (step + 1) / len(batches)
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        mask = (ids > 0).unsqueeze(-1)
        with torch.autocast("cpu", torch.bfloat16):
            states = encoder(input_ids=ids, attention_mask=mask[..., 0]).last_hidden_state
        loss = _loss(head((states.float() * mask).sum(1) / mask.sum(1)), answers, topics)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(tuned, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if step % 200 == 0:
            print(f"Step {step} of {len(batches)}: loss {loss.item():.3f}", flush=True)
    weights = encoder.state_dict() | {f"head.{name}": array for name, array in head.state_dict().items()}
    return {name: array.numpy() for name, array in weights.items()}


def _batches(lessons: list[Lesson], tokenizer: Tokenizer, rng: random.Random) -> Iterator[tuple[Any, Any, Any]]:
    """Texts of about one length go together, so that little is padding."""
    ids = [found.ids[:LONGEST] for found in tokenizer.encode_batch([lesson.text for lesson in lessons])]
    order = sorted(range(len(lessons)), key=lambda at: len(ids[at]) * rng.uniform(0.85, 1.15))
    groups = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
    for group in rng.sample(groups, len(groups)):
        yield (
            torch.nn.utils.rnn.pad_sequence([torch.tensor(ids[at]) for at in group], batch_first=True),
            torch.from_numpy(np.stack([lessons[at].answers for at in group])),
            torch.tensor([lessons[at].topic for at in group]),
        )


def _loss(scores: Any, answers: Any, topics: Any) -> Any:
    weights = torch.tensor([WEIGHTS.get(question, 1.0) for question in QUESTIONS]) * (answers != UNKNOWN)
    asked, by_topic = scores[:, : len(QUESTIONS)], scores[:, len(QUESTIONS) :]
    softened = answers.clamp(min=0) * (1 - LABEL_DOUBT)
    loss = functional.binary_cross_entropy_with_logits(asked, softened, weights, reduction="sum")
    return (loss + 2 * functional.cross_entropy(by_topic, topics, ignore_index=UNKNOWN, reduction="sum")) / len(scores)
