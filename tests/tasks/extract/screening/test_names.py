import pytest
from peerbrief.tasks.extract.screening import screen_remarks, screen_squad

ROSTER = [
    "Marcus Best", "Hannah Long", "Declan O'Rourke", "Lucía Ibáñez", "Pieter Van Dyke", "Grace Adeyemi",
    "Benjamin Kowalczyk", "Will Young", "May Price", "Ann Smith-Okafor", "李 明", "Jo Early", "Ty Field",
]  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "Slower than Best on runs.",
        "slower than best on runs",
        "SLOWER THAN BEST ON RUNS",
        "Long always has to fix his rack.",
        "Early carries his gear.",
        "Leans on Field for plans.",
        "Will has to wake him.",
        "helped grace with her pack",
        "Follows Price's plan.",
        "Helps orourke a lot.",
        "Helps O’Rourke a lot.",
        "helps IBANEZ study",
        "Helps Iba\u0301n\u0303ez study.",
        "Argues with van dyke.",
        "Argues with kowalzcyk.",
        "Argues with Okafor.",
        "Argues with 李.",
        "Rude to Sergeant Diaz.",
        "rude to sgt diaz",
        "Rude to Captain Steel.",
        "Candidate Nakamura does the planning for him.",
        "relies on miller for everything",
        "Helped Jamal study.",
        "Argues with Candidate K.",
    ],
)
def test_another_person_is_found(text):
    assert screen_remarks([text], ROSTER) == ["names_other"]


@pytest.mark.parametrize(
    "text",
    [
        "Best runner in the squad.",
        "Does his best on long hikes.",
        "Long winded in briefs.",
        "Handles correction with grace.",
        "Will always help anyone.",
        "May need more practice.",
        "Pays the price for not preparing.",
        "BEST RUNNER, NEVER TAKES LONG",
        "Early to every formation in the field.",
        "Good Initiative And Strong Bearing",
        "Great at Land Nav and Drill.",
        "Dosent study much.",
    ],
)
def test_a_word_is_not_a_name(text):
    assert screen_remarks([text], ROSTER) == ["ordinary"]


@pytest.mark.parametrize("own", [["Pieter Van Dyke"], ["Pieter", "Van Dyke"]])
def test_the_rated_candidate_may_be_named(own):
    texts = ["Candidate Van Dyke is always on time.", "van dyke is always on time", "Pieter's gear is always ready."]
    assert screen_remarks(texts, ROSTER, own) == ["ordinary"] * 3
    assert screen_remarks(texts, ROSTER, ["Marcus Best"]) == ["names_other"] * 3


def test_each_remark_has_its_own_candidate():
    texts = ["Candidate Best is always on time."] * 2
    assert screen_squad(texts, [["Marcus Best"], ["Hannah Long"]], ROSTER) == ["ordinary", "names_other"]


def test_a_near_name_or_a_namesake_is_someone_else():
    roster = ["Erik Hansen", "Paul Hanson", "Nils Hansen"]
    texts = ["Hansen is always on time.", "Hanson is always on time.", "Nils Hansen is always on time."]
    assert screen_remarks(texts, roster, ["Erik Hansen"]) == ["ordinary", "names_other", "names_other"]
