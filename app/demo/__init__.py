"""The example that `peerbrief demo` runs. Its people are invented and its remarks and talks model-written."""

from .platoon import write_platoon

__all__ = ["write_platoon"]
