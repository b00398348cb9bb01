"""What a run needs of this machine, checked before it starts."""

from typing import TYPE_CHECKING

from ..schemas.errors import RunError

if TYPE_CHECKING:
    from ..schemas.settings import Settings


def require_pango(settings: "Settings") -> None:
    """With Dask the PDFs are drawn elsewhere."""
    from ..tasks.render.pango import INSTALL_PANGO, find_pango

    if not (settings.compute.dask or find_pango()):
        raise RunError(INSTALL_PANGO)
