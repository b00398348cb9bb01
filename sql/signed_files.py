"""Holds the signed PDFs on disk against the store's record of them."""

from ..schemas.errors import StoreError
from ..schemas.wording import counted
from .store import Store, restore_advice


def unknown_signed(store: Store) -> list[str]:
    """The files in private/signed that no signature accounts for."""
    workspace = store.workspace
    known = {row["file"].casefold() for row in store.rows("signed_files")}
    names = (workspace.name_of(path) for path in workspace.signed.glob("*/*/*.pdf"))
    return sorted(name for name in names if name.casefold() not in known)


def refuse_unknown_signed(store: Store) -> None:
    """Going on would put drafts in their place, and let them be signed a second time."""
    if unknown := unknown_signed(store):
        raise StoreError(
            f"private/signed has {counted(len(unknown), 'signed form')} that the store does not know, so the store is "
            f"older than they are. `peerbrief verify` names them. Put back the newer store, or "
            f"{restore_advice(store.workspace)}\nTo go on without their records, move them out of private/signed."
        )
