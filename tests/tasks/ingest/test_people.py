import unicodedata

import pytest
from peerbrief.tasks.ingest.roster.people import People, Person

PEOPLE = People(
    [
        Person("A202", "Long", "Hannah", email="hl@example.org"),
        Person("007", "O'Neil, Jr.", "Declan"),
        Person("A204", "Muñoz-Reyes", "José Luis"),
        Person("A205", "Van Dyke", "Pieter", former_names=frozenset({("Vandike", "Pieter")})),
        Person("S1", "Smith", "John"),
        Person("S2", "Smith", "John"),
        Person("T1", "Thomas", "James"),
        Person("T2", "James", "Thomas"),
        Person("L1", "Lin", "Łukasz"),
        Person("L2", "李", "明"),
    ]
)
SPELLINGS = {
    "A202": "a202|HL@example.org|Hannah Long|LONG, HANNAH|Long Hannah|Long H.|H. Long|Long, H|long |Candidate Long"
    "|Cand. Long, Hannah|Hannah Long (A202)|A202 - Long|Long, Hannah M.|Hannah Long <hl@example.org>|Candidate A202",
    "007": "7|7.0|O'Neil, Jr.|O’Neil|ONeil|O Neil|Declan O'Neil Jr|O'Neil, Jr., Declan|O'Neil, Declan, Jr.",
    "A204": "Jose Munoz Reyes|Muñoz-Reyes, José L.|Munoz|a204@example.org|"
    + unicodedata.normalize("NFD", "José Muñoz"),
    "A205": "VanDyke|van dyke, pieter|Pieter Vandike|pieter.vandyke@example.org",
    "S2": "John Smith (S2)",
    "T1": "James Thomas|Thomas, James|Thomas",
    "L1": "Lukasz Lin",
    "L2": "李|李 明",
}


@pytest.mark.parametrize("who", SPELLINGS)
def test_usual_forms(who):
    for typed in SPELLINGS[who].split("|"):
        assert PEOPLE.match(typed) == (who,), typed


def test_nothing_is_guessed():
    wrong = (
        "Hanah Long|Hannah|Mary Long|Long, M.|Li N.|A203|Long (S1)|Bob Jones (7)|O'Neil Sr.|a202@else.org||Candidate"
    )
    for typed in wrong.split("|"):
        assert PEOPLE.match(typed) == (), typed


def test_a_near_miss_gets_a_suggestion():
    assert PEOPLE.suggest("Hanah Long").candidate_id == "A202"
    assert PEOPLE.suggest("Zebedee") is None


def test_namesakes_are_told_apart_only_by_squad():
    assert PEOPLE.match("John Smith") == ("S1", "S2")
    assert PEOPLE.match("Smith", among={"S2", "A202"}) == ("S2",)
