"""Options that several commands share."""

import argparse
import getpass

from ..schemas.errors import InputError
from ..schemas.limits import MAX_ITERATION


def positive_number(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= MAX_ITERATION):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {MAX_ITERATION}")
    return int(text)


def some_text(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("it must not be blank")
    return text.strip()


def add_place_options(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument("--cycle", type=str.strip, metavar="NAME", help=f"the cycle {meaning}")
    parser.add_argument("--iteration", type=positive_number, metavar="N", help=f"the iteration {meaning}")


def add_name_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=some_text, help="who you are, for the record and the forms (your user name)")


def staff_name(options: argparse.Namespace) -> str:
    try:
        return options.name or getpass.getuser()
    except (OSError, KeyError):
        raise InputError("This account has no user name. Say who you are with --name.") from None
