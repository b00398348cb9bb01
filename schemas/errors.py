"""Errors that are shown to users as they are, without a traceback."""


class InputError(ValueError):
    """Wrong usage or unreadable input. The message names the place, the cause and the next step, and quotes no cell."""


class RunError(RuntimeError):
    """The machine got in the way, and running again may help. The message says what to do first."""


class StoreError(RunError):
    """The store is missing, damaged or out of reach, so nothing in it can be shown."""
