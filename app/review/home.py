"""The home page."""

from fastapi import APIRouter, Response

from .pages import queue_page
from .staff_request import FromStaff

router = APIRouter()


@router.get("/")
def home_page(request: FromStaff) -> Response:
    return queue_page(request)
