"""Speakers, as directories and meeting apps name them, on the roster."""

import pytest
from peerbrief.flows.erasure.transcripts import name_words
from peerbrief.tasks.ingest.roster.people import People, Person
from peerbrief.tasks.validate.speakers import _only

ROSTER = [
    ("long", "Long", "Hannah"),
    ("best", "Best", "Marcus"),
    ("dyke", "Van Dyke", "Pieter"),
    ("junior", "O'Neil, Jr.", "Declan"),
    ("mary", "Kim", "Mary Ann"),
    ("sam1", "Lee", "Sam"),
    ("sam2", "Lee", "Sam"),
]
SPEAKERS = {
    "Long, Hannah M 2dLt USMC TBS (USA)": "long",
    "LONG, HANNAH M 2d Lt USAF AETC 14 STUS/DO": "long",
    "Long 2ndLt Hannah M": "long",
    "Long, Hannah Marie": "long",
    "Long, Hannah [Student]": "long",
    "2dLt Hannah Long": "long",
    "Hannah Long, 2nd Platoon": "long",
    "Best, Marcus (Contractor)": "best",
    "Marcus Best - 2nd Platoon, Alpha Company": "best",
    "Marcus Best's iPhone": "best",
    "Van Dyke, Pieter J CPT USARMY (USA)": "dyke",
    "O'Neil, Declan P Jr 2dLt USMC (USA)": "junior",
    "Kim, Mary A MIDN USN USNA Annapolis": "mary",
    "Long, Robert T Capt USMC TBS (USA)": None,
    "Van Dyke, Robert (Staff)": None,
    "Capt Long": None,
    "Long (Instructor)": None,
    "hannah's iPhone": None,
    "Hannah Long's Mom": None,
    "Hannah Long (Marcus Best)": None,
    "O'Neil, Declan Sr (Visitor)": None,
    "Kim, Mary Jo CIV (USA)": None,
    "Lee, Sam T 2dLt USMC (USA)": None,
    "15405550123": None,
}


@pytest.mark.parametrize("speaker", SPEAKERS)
def test_a_display_name_fits_one_candidate_or_nobody(speaker):
    person = _only(People(Person(f"id-{who}", *name) for who, *name in ROSTER), speaker)
    assert (person and person.candidate_id.removeprefix("id-")) == SPEAKERS[speaker]


def test_a_service_a_unit_or_a_device_is_no_part_of_a_name():
    shown = ("Long, Hannah 2dLt USMC TBS (USA)", "Hannah Long - 2nd Platoon", "Hannah Long's iPhone")
    assert all(name_words(label) == {"Hannah", "Long"} for label in shown)
