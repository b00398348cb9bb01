"""The hash by which `peerbrief verify` knows that a signature's record is as it was made."""

from collections.abc import Mapping
from typing import Any

from ...schemas.workspace import digest

Signature = Mapping[str, Any]

_WHO_AND_WHEN = ("cycle", "iteration", "candidate_id", "version", "made_by", "made_at", "reason")
_WHAT = ("sha256", "content", "result")


def seal(signature: Signature) -> str:
    return digest([str(signature[name]) for name in _WHO_AND_WHEN + _WHAT])
