"""What particular recorders write. The files in data/recorders are model-written."""

import io
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from peerbrief import read_transcript
from peerbrief.schemas.errors import InputError
from peerbrief.tasks.ingest.files import UnrelatedFile

RECORDERS = Path(__file__).parents[2] / "data" / "recorders"
TEXTS = [
    "We left the line of departure ten minutes late.",
    "That was my fault. I will redo the packing list by Friday.",
    "Good. I can check the radios tomorrow.",
    "Then we are done here.",
]
NAMES = ("Hannah Long", "Marcus Best", "Grace Adeyemi")
DIRECTORY = ("Long, Hannah M 2dLt USMC TBS (USA)", "Best, Marcus (Contractor)", "Adeyemi, Grace [Student]")
SPEAKERS = {
    "teams_dod.vtt": DIRECTORY,
    "teams_longnames.docx": DIRECTORY,
    "meet_md.txt": NAMES,
    "meet_captions.vtt": NAMES,
    "webex.vtt": NAMES,
    "cue_id_speaker.vtt": ("Speaker 1", "Speaker 2", "Speaker 3"),
    "md_head.txt": ("Speaker 1", "Speaker 2", "Speaker 3"),
    "whisper.json": (None, None, None),
    "whisper.tsv": (None, None, None),
    "whispercpp.txt": ("speaker 0", "speaker 1", "speaker 2"),
    "whisperx.txt": ("SPEAKER_00", "SPEAKER_01", "SPEAKER_02"),
    "zoom_cc.txt": ("Hannah Long", "Marcus Best - 2nd Platoon, Alpha Company", "grace's iPhone"),
}


def cues(*payloads):
    return "WEBVTT\n" + "".join(f"\n00:{n:02}.000 --> 00:{n:02}.900\n{text}\n" for n, text in enumerate(payloads))


def turns_of(name):
    return read_transcript(RECORDERS / name).select("speaker", "text").rows()


@pytest.fixture
def said(read):
    """The turns as "who|words", with nothing before the bar for nobody."""
    return lambda content: [f"{row['speaker'] or ''}|{row['text']}" for row in read(content)["turn_rows"].to_dicts()]


@pytest.mark.parametrize("name", SPEAKERS)
def test_one_talk_from_each_recorder(name):
    assert turns_of(name) == list(zip([*SPEAKERS[name], SPEAKERS[name][0]], TEXTS, strict=True))


def test_the_other_files():
    assert [who for who, _ in turns_of("zcc4.txt")] == [*NAMES[:2], "15405550123"] * 2 + [NAMES[0]]
    assert [who for who, _ in turns_of("colon_prose.txt")] == [*NAMES[:2]] * 2
    assert turns_of("zoom_unlabelled.vtt")[0] == (NAMES[0], f"{TEXTS[0]} Here is the problem: nobody had a watch.")
    assert {who for who, _ in turns_of("zoom_unlabelled.vtt")} == set(NAMES)
    assert [len(text.split()) for _, text in turns_of("whisperx_highlight.srt")] == [3, 8]
    assert read_transcript(RECORDERS / "meet_md.txt")["start_s"][2] == 72
    assert read_transcript(RECORDERS / "whisper.tsv")["start_s"][1] == 5
    with pytest.raises(InputError, match="Whisper.*SRT or VTT"):
        turns_of("whisper.txt")


@pytest.mark.parametrize(
    ("payloads", "expected"),
    [
        (["<v Ana>Go.</v>", "I object.", "<v Bo>Yes.", "<v >Who?"], ["Ana|Go.", "|I object.", "Bo|Yes.", "|Who?"]),
        (["<v Ana>We leave", "at dawn.", "No."], ["Ana|We leave at dawn.", "|No."]),
        (["[SPEAKER_00]: Go.", "Who, me?", "(speaker ?) Yes."], ["SPEAKER_00|Go.", "|Who, me?", "|Yes."]),
        (["Ana: Go.\n- Why", ">> Because", "Bo: Yes."], ["Ana|Go.", "|Why", "|Because", "Bo|Yes."]),
        (
            ["Ana: Go. Sgt. Bo: No.", "Sgt. Bo: Two jobs. Ana: the map."],
            ["Ana|Go.", "Sgt. Bo|No. Two jobs. Ana: the map."],
        ),
        (["Ana: Go. Bo Li: No. Ana: Yes. Maps: Two."], ["Ana|Go.", "Bo Li|No.", "Ana|Yes. Maps: Two."]),
        (["(Ana)\nGo.\n-\n\n()\nWhy?", "(Linh Vo)\nYes."], ["Ana|Go.", "|Why?", "Linh Vo|Yes."]),
        (
            ["Ana Ruiz: Go.", "Batteries: we need more.", "Bo Li: Yes."],
            ["Ana Ruiz|Go. Batteries: we need more.", "Bo Li|Yes."],
        ),
        (["Ana: Go.", "Bo: yeah", "Ana: Good."], ["Ana|Go.", "Bo|yeah", "Ana|Good."]),
        (["Ana: Go.", "[Thunder] Come in.", "Ana (laughing): Sit. [Bo coughs]"], ["Ana|Go. [Thunder] Come in. Sit."]),
        (["[Applause] Thanks.", "(Laughter)\nSit.", "[BLANK_AUDIO]", "♪♪"], ["|Thanks.", "|Sit."]),
        (["Ana: I will [inaudible] go (the music was loud)."], ["Ana|I will [inaudible] go (the music was loud)."]),
        (["[Ana] Go.", "- [Bo] Yes."], ["Ana|Go.", "Bo|Yes."]),
        (["Ana: Camp --> ridge.", "\n42", "Bo: Yes.\n\nNOTE Confidence: 0.9"], ["Ana|Camp --> ridge. 42", "Bo|Yes."]),
        (["so that", "'s it [SPEAKER_TURN]", "yes"], ["|so that's it", "|yes"]),
        (
            ["Ana: We", "Ana: We left", "Ana: We left lane", "Ana: We left late", "Ana: We left late."],
            ["Ana|We left late."],
        ),
    ],
)
def test_who_says_what_in_cues(said, payloads, expected):
    assert said(cues(*payloads)) == expected


@pytest.mark.parametrize(
    "texts",
    [
        ["No.", "No.", "No."],
        ["no", "no", "no"],
        ["No.", "No, no.", "No, no, no."],
        ["I will check the map.", "I will check the map."],
        ["I think", "I think we go.", "Now."],
        ["Move out.\nMove out.", "Move out.\nMove out."],
    ],
)
def test_a_true_repetition_stays(said, texts):
    assert said(cues(*(f"<v Ana>{text}</v>" for text in texts))) == ["Ana|" + " ".join(" ".join(texts).split())]


def test_a_cue_that_is_in_the_file_twice_counts_once(said):
    assert said("WEBVTT\n" + "\n00:01.000 --> 00:02.000\nAna: Go.\n" * 2) == ["Ana|Go."]


def test_identifiers_that_are_no_speakers(said):
    text = "WEBVTT\n\nIntro\n00:01.000 --> 00:02.000\nGo.\n\nChapter 2\n00:03.000 --> 00:04.000\nStop.\n"
    assert said(text) == ["|Go.", "|Stop."]


def test_damaged_times_are_reported_and_are_no_speech(read):
    tables = read(cues("Ana: Go.", "Bo: Lost.", "Ana: Stop.").replace("01.000 -->", "01.000 ->") + "\n4\n00:0")
    assert tables["turn_rows"]["text"].to_list() == ["Go. Stop."]
    assert tables["problems"]["code"].to_list() == ["damaged_cues"]


@pytest.mark.parametrize("line", ["[{time}] {who}: Go.", "{who}  {time}\nGo.", "{who}\n{time}\nGo."])
@pytest.mark.parametrize(
    "times",
    [
        ["12:59 PM", "1:00 PM", "1:01 PM"],
        ["11:59:30 p.m.", "12:00:30 a.m.", "12:01:30 a.m."],
        ["11:59\u202fAM", "12:00\u202fPM", "12:01\u202fPM"],
        ["12:59:10", "1:00:10", "1:01:10"],
        ["23:59:10", "00:00:10", "00:01:10"],
        ["12:59", "1:00", "1:01"],
    ],
)
def test_a_wall_clock_runs_on(read, line, times):
    text = "\n".join(line.format(time=time, who=who) for time, who in zip(times, ["Ana", "Bo", "Ana"], strict=True))
    assert read(text)["turn_rows"]["start_s"].diff().to_list() == [None, 60, 60]


@pytest.mark.parametrize(
    "text",
    [
        "Course: Design 101\nAna: Go.\nPage 1 of 2\n## Radios\nBo: Yes.\n---\nAna: Stop.\n[End of transcript]\nBy Cy",
        "Ana: Go.\n[Bo stands up]\nBo (to Ana): Yes.\nBo left the meeting\nAna: Stop.\n## Action items\n- Bo: the map",
        "Notes\n" + "The team met.\n" * 40 + "Radios: Dead.\n📖 Transcript\nAna: Go.\nBo: Yes.\nAna: Stop.",
        "Ana: Go.\n(They look at the map.)\nBo [whispering]: Yes.\nAna (pointing at it): Stop.",
        "[Ana] Go.\n[Bo] Yes.\n[Ana] Stop.",
        "0:01\nAna\nGo.\n0:02\nBo\nYes.\n0:03\nAna\nStop.",
    ],
    ids=range(6),
)
def test_what_is_around_the_talk_is_no_speech(said, text):
    assert said(text) == ["Ana|Go.", "Bo|Yes.", "Ana|Stop."]


def test_speech_that_looks_like_the_apps_own_stays(said):
    text = "Ana: I think Bo left the meeting\nBo: We leave\n7:30 at the latest\nAna: Go."
    assert said(text) == ["Ana|I think Bo left the meeting", "Bo|We leave 7:30 at the latest", "Ana|Go."]


def test_numbered_speakers_need_no_colon_or_second_turn(said):
    for text in ("Speaker 1 0:01\nGo.\nSpeaker 2 0:04\nYes.", "0:01 Speaker 1 Go.\n0:04 Speaker 2 Yes."):
        assert said(text) == ["Speaker 1|Go.", "Speaker 2|Yes."]


def test_words_transcribe(said):
    head = "Audio file\nhike.m4a\nTranscript\n"
    assert said(head + "Go.\nYes.") == said(head + "00:00:01\nGo.\n00:00:03\nYes.") == ["|Go.", "|Yes."]
    assert said(head + "00:00:01 Speaker 1\nGo\n00:00:02 Speaker 2\nRoger\nOut") == [
        "Speaker 1|Go",
        "Speaker 2|Roger Out",
    ]
    assert said(head + "Speaker 1\nRoger\nSpeaker 2\nThanks Hannah\nWe go.") == [
        "Speaker 1|Roger",
        "Speaker 2|Thanks Hannah We go.",
    ]


def test_tracked_changes_are_accepted(said):
    def run(text, tag="t"):
        return f'<w:r><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'

    file, output = docx.Document(), io.BytesIO()
    for xml in (
        f"<w:p>{run('Ana: I will ')}<w:ins>{run('not ')}</w:ins>"
        f"<w:del>{run('gladly ', 'delText')}</w:del>{run('go.')}</w:p>",
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Bo: Under')}</w:p>",
        f"<w:p><w:ins><w:del>{run('lined', 'delText')}</w:del>{run('stood.')}</w:ins></w:p>",
        f'<w:p><w:pPr><w:pStyle w:val="Heading2"/></w:pPr>{run("Part two")}</w:p>',
        f"<w:sdt><w:sdtContent><w:p>{run('Ana: Good.')}</w:p></w:sdtContent></w:sdt>",
    ):
        file.element.body.sectPr.addprevious(parse_xml(xml.replace(">", f" {nsdecls('w')}>", 1)))
    file.save(output)
    assert said(output.getvalue()) == ["Ana|I will not go.", "Bo|Understood.", "Ana|Good."]


def test_whisper_cpps_csv_is_in_milliseconds_and_a_turns_table_is_not(read):
    rows = read('start,end,speaker,text\n0,4500,0," Go, now."\n5000,9000,1," Yes."\n')["turn_rows"]
    assert rows.select("speaker", "text", "end_s").rows() == [("speaker 0", "Go, now.", 4.5), ("speaker 1", "Yes.", 9)]
    assert read("start,end,speaker,text\n0,450,Ana,Go.\n")["turn_rows"]["end_s"].to_list() == [450]


def test_cut_off_json_is_refused(read):
    with pytest.raises(InputError, match="cut-off JSON"):
        read((RECORDERS / "whisper.json").read_bytes()[:-40])


@pytest.mark.parametrize(
    "content",
    [
        '{"name": "settings", "segments": [1, 2]}',
        "[INFO] started\n[WARN] slow\n[INFO] done",
        "## Leadership\nLead well.\n## Teamwork\nHelp.\n## Leadership\nAgain.",
        "Rater: Ana\nTact: Good.\nBearing: Poor.\nRater: Bo\nRatee: Cy\nTact: Fine.\nBearing: Fine.",
        "1:00 PM Lunch\n2:00 PM Drill",
        "05:00 Reveille\nUp and dressed.\n05:30 Run\nThree miles.\n07:00 Chow\nBe quick.",
        "Hannah Long\nMarcus Best\nGrace Adeyemi\nHannah Long\nMarcus Best\nCody Tillery\nHannah Long\nDana Pruitt",
    ],
    ids=range(7),
)
def test_other_writing_is_still_unrelated(read, content):
    with pytest.raises(UnrelatedFile):
        read(content)
