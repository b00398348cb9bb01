"""Bounds the cache. Any entry may go: a run makes again what it needs."""

from ...schemas.workspace import Workspace


def prune_cache(workspace: Workspace, megabytes: float) -> tuple[int, int]:
    """Removes the oldest entries until the rest fit. Returns the bytes freed and kept. Hold the run lock."""
    entries = [(path, path.stat()) for path in workspace.cache.glob("*") if path.is_file()]
    kept = before = sum(stat.st_size for _, stat in entries)
    for path, stat in sorted(entries, key=lambda entry: entry[1].st_mtime_ns):
        if kept <= megabytes * 1e6:
            break
        path.unlink()
        kept -= stat.st_size
    return before - kept, kept
