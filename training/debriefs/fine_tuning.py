"""Fine-tunes all-MiniLM-L6-v2 together with the reader's layers, a few hundred words to a step."""

# pyright: reportMissingImports=false

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel

from ...tasks.models.actions.labelled import ALL
from ...tasks.models.debriefs.mentions import REPLY, TASK, WORDINGS, earlier_mentions, people_nearby, words_nearby
from ...tasks.models.debriefs.network import Network
from ...tasks.models.debriefs.script import STAND_INS, Script
from ..encoder.fine_tuning import BASE_MODEL, Weights
from .corpus import MarkedTalk
from .lessons import Lesson, make_lesson, varied

PASSES, ENCODER_RATE, LAYERS_RATE, WARM_UP = 6, 2.5e-4, 1e-3, 0.06
STEP_TURNS = 25
FROZEN_LAYERS = 2  # Saves a quarter of the time.
DROPPED, MASKED, MASK, ROW = 0.1, 0.03, 103, 104
RARITY = torch.tensor([2.0, 1.0, 2.0, 2.0, 1.0])  # For each kind of reply.


class LearningNetwork(Network):
    arrays = torch

    def _given(self, facts: np.ndarray) -> Any:
        return torch.from_numpy(super()._given(facts))

    def _sums(self, rows: Any, sizes: np.ndarray) -> Any:
        runs = torch.repeat_interleave(torch.from_numpy(sizes))
        return torch.zeros(len(sizes), rows.shape[1]).index_add(0, runs, rows)

    def _layer(self, name: str, inputs: Any) -> Any:
        return functional.dropout(super()._layer(name, inputs), DROPPED)

    def _linear(self, name: str, inputs: Any, width: int) -> Any:
        if name not in self.weights:
            size = inputs.shape[-1]
            self.weights[name] = (torch.randn(size, width) / size**0.5).requires_grad_()
            self.weights[f"{name} bias"] = torch.zeros(width, requires_grad=True)
        return super()._linear(name, inputs, width)


def fine_tune(talks: Sequence[MarkedTalk], passes: int = PASSES, seed: int = 0) -> tuple[Weights, Weights]:
    """The encoder's weights, and those of the layers above it."""
    torch.manual_seed(0)
    rng = random.Random(seed)
    encoder = AutoModel.from_pretrained(BASE_MODEL, add_pooling_layer=False, attention_probs_dropout_prob=0.0).train()
    encoder.embeddings.requires_grad_(False)  # The screening encoder has the same table of tokens.
    encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
    network = LearningNetwork({})
    for talk in talks[:5]:  # Makes every layer.
        _loss(encoder, network, make_lesson(talk), rng)
    groups = [[each for each in encoder.parameters() if each.requires_grad], list(network.weights.values())]
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], weight_decay=0.05, fused=True)
    steps = list(_batches(varied(talk, rng) for _ in range(passes) for talk in rng.sample(talks, len(talks))))
    recent = []
    for step, batch in enumerate(steps, 1):
        done = step / len(steps)
        for group, rate in zip(optimiser.param_groups, (ENCODER_RATE, LAYERS_RATE), strict=True):
            group["lr"] = rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        loss = torch.stack([_loss(encoder, network, make_lesson(talk), rng) for talk in batch]).sum()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(groups[0] + groups[1], 1.0)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(loss.item())
        if step % 200 == 0:
            print(f"Step {step} of {len(steps)}: loss {np.mean(recent[-200:]):.3f}", flush=True)
    learnt = encoder.state_dict(), network.weights
    return tuple({name: array.detach().numpy() for name, array in part.items()} for part in learnt)  # pyright: ignore[reportReturnType]


def _batches(talks: Iterable[MarkedTalk]) -> Iterator[list[MarkedTalk]]:
    """Short talks share a step, or each would count for as much as a long one."""
    batch: list[MarkedTalk] = []
    for talk in talks:
        batch.append(talk)
        if sum(len(each.rows) for each in batch) >= STEP_TURNS:
            yield batch
            batch = []
    if batch:
        yield batch


def _word_states(encoder: Any, script: Script, rng: random.Random) -> Any:
    """Passages are packed into rows, so that little is padding. Each attends only to itself."""
    stand_ins = rng.sample(STAND_INS, len(STAND_INS))
    rows: list[list[tuple[int, int, int]]] = [[]]
    words = []
    for number, passage in enumerate(script.passages, 1):
        ids, firsts = script.tokens(passage, stand_ins)
        row = next((row for row, each in enumerate(rows) if len(each) + len(ids) <= ROW), len(rows))
        if row == len(rows):
            rows.append([])
        words += [row * ROW + len(rows[row]) + first for first in firsts]
        rows[row] += [(token, place, number) for place, token in enumerate(ids)]
    ids, places, passages = torch.tensor([row + [(0, 0, 0)] * (ROW - len(row)) for row in rows]).unbind(-1)
    ids = ids.masked_fill((torch.rand(ids.shape) < MASKED) & (ids > 1100), MASK)
    attended = (passages[:, :, None] == passages[:, None, :])[:, None]
    with torch.autocast("cpu", torch.bfloat16):
        states = encoder(input_ids=ids, position_ids=places, attention_mask=attended).last_hidden_state
    return states.float().flatten(0, 1)[words]


def _loss(encoder: Any, network: Network, lesson: Lesson, rng: random.Random) -> Any:
    talk = network.read_talk(lesson.script, _word_states(encoder, lesson.script, rng))
    yes_or_no = functional.binary_cross_entropy_with_logits
    loss = functional.cross_entropy(talk.tags, torch.from_numpy(lesson.tags), reduction="sum") / 6
    loss += yes_or_no(talk.deadlines, torch.from_numpy(lesson.deadlines), reduction="sum") / 3
    loss += yes_or_no(talk.subjects, torch.from_numpy(lesson.subjects), reduction="sum") / 4
    loss += 2 * yes_or_no(talk.replies, torch.from_numpy(lesson.replies), reduction="sum", pos_weight=RARITY)
    for scores, right in _choices(network, talk, lesson) if lesson.answers else ():
        if any(right):
            loss += 1.5 * (scores.logsumexp(0) - scores[torch.tensor(right)].logsumexp(0))
    return loss / 50


def _choices(network: Network, talk: Any, lesson: Lesson) -> Iterator[tuple[Any, list[bool]]]:
    """The scores of each choice that the reader makes, and which options are right."""
    script, said, answers = lesson.script, list(lesson.answers), list(lesson.answers.values())
    mentions = network.read_mentions(talk, said)
    for at, (mention, answer, earlier) in enumerate(zip(said, answers, earlier_mentions(script, said), strict=True)):
        same = [bool(answers[other].things & answer.things) for other in earlier.places]
        yield network.antecedent(mentions, at, earlier), [*same, not any(same)]
        if mention.kind in (TASK, REPLY):
            people = people_nearby(script, mention)
            options = [*(script.speakers[person] for person in script.people[people.places]), ALL]
            right = [*(option in answer.owners for option in options), not answer.owners]
            yield network.owner(talk, mentions.vectors[at], people), right
        if answer.is_best:
            rivals = [n for n, each in enumerate(said) if each.kind in WORDINGS and answers[n].things & answer.things]
            yield mentions.clarity[rivals], [rival == at for rival in rivals]
            words, referent = words_nearby(script, mention), lesson.referents.get(min(answer.things))
            scores = network.referent(talk, mentions.vectors[at], words)
            for column, place in enumerate((referent[0], referent[1] - 1) if referent else (None, None)):
                yield scores[:, column], [*(each == place for each in words.places.tolist()), place is None]
