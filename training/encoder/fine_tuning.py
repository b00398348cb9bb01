"""Fine-tunes all-MiniLM-L6-v2 together with a linear head over its mean output."""

# pyright: reportMissingImports=false

import copy
import random
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from transformers import AutoModel

from ...tasks.models.encoder.heads import HEADS
from .lessons import Lesson
from .losses import CATALOGUE, Targets, label_loss, loss
from .variations import varied

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
PASSES, BATCH, LONGEST, MEANING_WIDTH = 4, 64, 72, 128
# A run for each rate. The mean of their weights raises fewer false alarms than either.
LEARNING_RATES, HEAD_LEARNING_RATE, WARM_UP = (2.5e-4, 3e-4), 2e-3, 0.06

Weights = dict[str, np.ndarray]


def base_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_file(hf_hub_download(BASE_MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def fine_tune(lessons: Sequence[Lesson], tokenizer: Tokenizer) -> Weights:
    """The encoder's weights by name, with `head.weight` and `head.bias`."""
    head, meanings = _starting_point(lessons, tokenizer)
    runs = [
        _run(_steps(lessons, meanings, tokenizer, random.Random(seed)), copy.deepcopy(head), rate)
        for seed, rate in enumerate(LEARNING_RATES)
    ]
    return {name: np.mean([run[name] for run in runs], axis=0) for name in runs[0]}


def _starting_point(lessons: Sequence[Lesson], tokenizer: Tokenizer) -> tuple[Any, Any]:
    """A head fitted to the base model, as a random one would spoil the encoder while it learnt; and each meaning."""
    torch.manual_seed(0)
    encoder = AutoModel.from_pretrained(BASE_MODEL, add_pooling_layer=False).eval()
    outputs = torch.zeros(len(lessons), encoder.config.hidden_size)
    with torch.no_grad():
        for ids, group in _batches(lessons, tokenizer, random.Random(0)):
            outputs[group] = _mean_output(encoder, ids)
    mean, targets = outputs.mean(0), Targets.of(lessons)
    head = torch.nn.Linear(len(mean), len(HEADS) + len(CATALOGUE) + MEANING_WIDTH)
    torch.nn.init.constant_(head.bias[len(HEADS) :], -6)
    optimiser = torch.optim.AdamW(head.parameters(), lr=1e-2, weight_decay=0.05)
    for _ in range(800):
        group = torch.randint(len(outputs), (1024,))
        label_loss(head(outputs[group] - mean), targets.rows(group)).backward()
        optimiser.step()
        optimiser.zero_grad()
    with torch.no_grad():
        head.weight[-MEANING_WIDTH:] = torch.linalg.svd(outputs - mean, full_matrices=False).Vh[:MEANING_WIDTH]
        head.bias[-MEANING_WIDTH:] = 0
        head.bias -= head.weight @ mean
        return head, head(outputs)[:, -MEANING_WIDTH:]


def _steps(lessons: Sequence[Lesson], meanings: Any, tokenizer: Tokenizer, rng: random.Random) -> list[tuple[Any, ...]]:
    steps, meanings = [], torch.cat([meanings, torch.zeros(1, MEANING_WIDTH)])
    for _ in range(PASSES):
        changed, sources = zip(*varied(lessons, rng), strict=True)
        targets, meant = Targets.of(changed), meanings[[-1 if source is None else source for source in sources]]
        steps += [(ids, targets.rows(group), meant[group]) for ids, group in _batches(changed, tokenizer, rng)]
    return steps


def _run(steps: Sequence[tuple[Any, ...]], head: Any, top_rate: float) -> Weights:
    encoder = AutoModel.from_pretrained(BASE_MODEL, add_pooling_layer=False).train()
    encoder.embeddings.word_embeddings.requires_grad_(False)  # Words that training lacks keep their neighbours.
    tuned = [weights for weights in encoder.parameters() if weights.requires_grad]
    optimiser = torch.optim.AdamW([{"params": tuned}, {"params": head.parameters()}], fused=True)
    for step, (ids, targets, meanings) in enumerate(steps):
        done = (step + 1) / len(steps)
        for group, rate in zip(optimiser.param_groups, (top_rate, HEAD_LEARNING_RATE), strict=True):
            group["lr"] = rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        error = loss(head(_mean_output(encoder, ids)), targets, meanings)
        error.backward()
        torch.nn.utils.clip_grad_norm_(tuned, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if step % 200 == 0:
            print(f"Step {step} of {len(steps)}: loss {error.item():.3f}", flush=True)
    weights = encoder.state_dict() | {f"head.{name}": array for name, array in head.state_dict().items()}
    return {name: array.numpy() for name, array in weights.items()}


def _mean_output(encoder: Any, ids: Any) -> Any:
    mask = (ids > 0).unsqueeze(-1)
    with torch.autocast("cpu", torch.bfloat16):
        states = encoder(input_ids=ids, attention_mask=mask[..., 0]).last_hidden_state
    return (states.float() * mask).sum(1) / mask.sum(1)


def _batches(lessons: Sequence[Lesson], tokenizer: Tokenizer, rng: random.Random) -> Iterator[tuple[Any, list[int]]]:
    """Token ids, and which lessons they are. Texts of about one length go together, so that little is padding."""
    ids = [found.ids[:LONGEST] for found in tokenizer.encode_batch([lesson.text for lesson in lessons])]
    order = sorted(range(len(lessons)), key=lambda at: len(ids[at]) * rng.uniform(0.9, 1.1))
    groups = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
    for group in rng.sample(groups, len(groups)):
        yield torch.nn.utils.rnn.pad_sequence([torch.tensor(ids[at]) for at in group], batch_first=True), group
