"""The words of a generated talk come out once each, under the right speaker, in every shape."""

import io
import json
import random
import textwrap
from itertools import groupby
from typing import NamedTuple

import docx
import pytest
from docx.oxml import OxmlElement

SEEDS = range(10)
NAMES = ["Hannah Long", "Okafor", "Sgt. Zorn", "José de la Peña", "Long, Hannah M 2dLt USMC TBS (USA)", "Speaker 2"]
HANDLES = ["15405550123", "+1 540-***-**23", "grace's iPhone", "jsmith", "Adeyemi, Grace [Student]", "Call-in User_2"]
HANDLES += ["(540) 555-0123", "Galaxy S21"]
WORDS = "we they left radio map ridge water late checked never found the our at dawn twice & bring it five"
OPENINGS = ["Here is the problem:", "Second thing:", "Note:", "Bottom Line:", "Lesson learned:", "At 7:30"]
REPETITIONS = [["No, no, no."], ["Yes.", "Yes."], ["Roger that.", "Roger that."], ["Go.", "Go.", "Go."], ["42."]]
SHAPES = {}


class Sentence(NamedTuple):
    who: str
    text: str
    start: float
    end: float


def make_talk(chance, people):
    """Everyone speaks, the first two of them twice. A turn starts with an ordinary sentence or a repetition."""

    def ordinary():
        return " ".join(chance.choices(WORDS.split(), k=chance.randint(2, 13))).replace("&", "R&D").capitalize() + "."

    talk, clock = [], 1.0
    for who in [*people[:2], *people, *chance.choices(people, k=chance.randint(2, 8))]:
        texts = [*chance.choice(REPETITIONS)] if chance.random() < 0.3 else [ordinary()]
        texts += [ordinary() for _ in range(chance.randrange(2))]
        if chance.random() < 0.3:
            texts.append(f"{chance.choice(OPENINGS)} {ordinary().lower()}")
        for text in texts:
            talk.append(Sentence(who, text, clock, clock := clock + 0.5 * len(text.split())))
            clock += chance.choice([0, 0.25, 3])
    return talk


def shape(people=None):
    """Registers a writer. `people` is how its app calls speakers, if not by their names; "" if it names nobody."""

    def register(write):
        SHAPES[write.__name__] = write, people
        return write

    return register


def stamp(seconds, mark="."):
    return f"{int(seconds // 3600):02}:{int(seconds // 60 % 60):02}:{seconds % 60:06.3f}".replace(".", mark)


def vtt(cues, identifiers=None):
    names = [f"{name}\n" for name in identifiers] if identifiers else [""] * len(cues)
    blocks = (f"\n{name}{stamp(a)} --> {stamp(b)}\n{text}\n" for name, (a, b, text) in zip(names, cues, strict=True))
    return "WEBVTT\n" + "".join(blocks)


def srt(cues):
    return "".join(f"{n}\n{stamp(a, ',')} --> {stamp(b, ',')}\n{text}\n\n" for n, (a, b, text) in enumerate(cues, 1))


def word_file(paragraphs, change=None):
    output, file = io.BytesIO(), docx.Document()
    for text in paragraphs:
        file.add_heading(text[2:]) if text.startswith("# ") else file.add_paragraph(text)
    if change:
        change(file)
    file.save(output)
    return output.getvalue()


def turns(talk):
    runs = [list(run) for _, run in groupby(talk, lambda said: said.who)]
    return [Sentence(run[0].who, " ".join(said.text for said in run), run[0].start, run[-1].end) for run in runs]


def timed_words(said):
    words = said.text.split()
    return [(words, at, said.start + at / 2, said.start + at / 2 + 0.5) for at in range(len(words))]


@shape()
def zoom(talk):
    return vtt([(a, b, f"{who}: {text}") for who, text, a, b in talk], range(1, len(talk) + 1))


@shape()
def zoom_saved_captions(talk):
    return "".join(f"[{who}] {stamp(a + 46_790)[:8]}\n{text}\n\n" for who, text, a, _ in talk)


@shape()
def teams(talk):
    return vtt([(a, b, f"<v {who}>{textwrap.fill(text.replace('&', '&amp;'), 30)}</v>") for who, text, a, b in talk])


@shape()
def two_voices_in_a_cue(talk):
    pairs = [talk[at : at + 2] for at in range(0, len(talk), 2)]
    return vtt([(two[0].start, two[-1].end, " ".join(f"<v {s.who}>{s.text}</v>" for s in two)) for two in pairs])


@shape()
def two_labels_in_a_cue(talk):
    pairs = [talk[at : at + 2] for at in range(0, len(talk), 2)]
    return srt([(two[0].start, two[-1].end, "\n".join(f"- {s.who}: {s.text}" for s in two)) for two in pairs])


@shape()
def labels_only_at_a_change(talk):
    cues = []
    for who, run in groupby(talk, lambda said: said.who):
        for at, (_, text, a, b) in enumerate(run):
            cues.append((a, b, f"{text} (laughs)" if at else f"[Laughter] {who}: {text}"))
    return srt([(0, 1, "[Music]"), *cues])


@shape()
def cues_that_start_blank(talk):
    return vtt([(a, b, f"\n{who}: {text}") for who, text, a, b in talk]).replace("\n", "\r\n")


@shape()
def meet_captions(talk):
    groups = [talk[at : at + 3] for at in range(0, len(talk), 3)]
    return vtt([(g[0].start, g[-1].end, "\n-\n \n".join(f"({s.who})\n{s.text}" for s in turns(g))) for g in groups])


@shape()
def meet_markdown(talk):
    lines = [
        f"### {stamp(a)[:8]}\n\n" * (n % 4 == 0) + f"**{who}:** {text}  " for n, (who, text, a, _) in enumerate(talk)
    ]
    footer = "### Meeting ended after 00:09:03 👋\n\n*This editable transcript was computer generated and may err.*"
    return "\n".join(["Oct 14, 2026", "## Debrief \\- Transcript", *lines, footer]).replace(
        "***-**", "\\*\\*\\*-\\*\\*"
    )


@shape()
def webex(talk):
    return vtt([(a, b, text) for _, text, a, b in talk], [f'{n} "{s.who}" (1234)' for n, s in enumerate(talk, 1)])


@shape("Speaker {}")
def cue_identifiers(talk):
    return vtt([(a, b, text) for _, text, a, b in talk], [said.who for said in talk])


@shape()
def otter(talk):
    body = "".join(f"{who}  {stamp(a)[4:8]}  \n{text}\n\n" for who, text, a, _ in turns(talk))
    return f"SUMMARY KEYWORDS\nradio, map\n\n{body}Transcribed by https://otter.ai\n"


@shape()
def teams_document(talk):
    body = [f"\n{who}   {stamp(a)[4:8]}\n{text}" for who, text, a, _ in talk]
    return word_file(["Transcript", *body, f"{talk[0].who} stopped transcription"])


def word_table_file(rows):
    file, output = docx.Document(), io.BytesIO()
    table = file.add_table(0, len(rows[0]))
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    file.save(output)
    return output.getvalue()


@shape()
def word_table(talk):
    return word_table_file([(who, text) for who, text, *_ in talk])


@shape()
def timed_word_table(talk):
    return word_table_file([("Time", "Speaker", "Text"), *((stamp(a), who, text) for who, text, a, _ in talk)])


@shape()
def older_teams_text(talk):
    return "\n".join(f"{stamp(a)} --> {stamp(b)}\n{who}\n{text}" for who, text, a, b in talk)


@shape()
def plain_text(talk):
    return "\n".join(f"{who}: " + "\n".join(s.text for s in run) for who, run in groupby(talk, lambda said: said.who))


@shape()
def tracked_changes(talk):
    def track(file):
        for paragraph in file.paragraphs:
            for word, tag in zip(paragraph.text.split(), ["w:ins", "w:smartTag", "w:moveTo"] * 99, strict=False):
                for text, wrapper in ((f"{word} ", OxmlElement(tag)), ("moved ", OxmlElement("w:moveFrom"))):
                    wrapper.append(paragraph.add_run(text)._r)
                    paragraph._p.append(wrapper)
            paragraph.runs[0].clear()

    return word_file([f"{who}: {text}" for who, text, *_ in turns(talk)], track)


@shape()
def word_transcribe(talk):
    body = [line for who, text, a, _ in talk for line in (f"{stamp(a)[:8]} {who}", text)]
    return word_file(["# Audio file", "debrief.m4a", "# Transcript", *body])


@shape("Speaker {}")
def word_transcribe_without_times(talk):
    return "Audio file\ndebrief.m4a\nTranscript\n" + "".join(f"{who}\n{text}\n" for who, text, *_ in talk)


@shape("SPEAKER_0{}")
def whisperx_text(talk):
    return "".join(f"[{who}]: {text}\n" for who, text, *_ in talk)


@shape("SPEAKER_0{}")
def whisperx_json(talk):
    segments = [{"start": a, "end": b, "text": f" {text}", "speaker": who} for who, text, a, b in talk]
    return json.dumps({"segments": segments, "word_segments": [{"word": "We", "start": 0, "end": 1}]})


@shape("SPEAKER_0{}")
def whisperx_highlights(talk):
    cues = []
    for said in talk:
        for words, at, a, b in timed_words(said):
            lit = " ".join([*words[:at], f"<u>{words[at]}</u>", *words[at + 1 :]])
            cues += [(a, a + 0.1, said.text), (a + 0.1, b, f"[{said.who}]: {lit}")]
    return srt(cues)


@shape("speaker {}")
def whisper_cpp_console(talk):
    log = "whisper_init_from_file: loading model\nwhisper_model_load: n_vocab = 51864\n"
    return log + "".join(f"[{stamp(a)} --> {stamp(b)}]  ({who}) {text}\n" for who, text, a, b in talk) + log


@shape("speaker {}")
def whisper_cpp_json(talk):
    rows = [{"offsets": {"from": a * 1000, "to": b * 1000}, "text": t, "speaker": who[-1]} for who, t, a, b in talk]
    return json.dumps({"systeminfo": "AVX = 1", "transcription": rows}, indent="\t")


@shape("")
def whisper_tsv(talk):
    return "start\tend\ttext\n" + "".join(f"{a * 1000:.0f}\t{b * 1000:.0f}\t{text}\n" for _, text, a, b in talk)


@shape("")
def faster_whisper(talk):
    return "".join(f"[{a:.2f}s -> {b:.2f}s]  {text}\n" for _, text, a, b in talk)


@shape("")
def a_word_to_a_cue(talk):
    return srt([(a, b, words[at]) for said in talk for words, at, a, b in timed_words(said)])


@shape("")
def youtube(talk):
    cues, above = [], " "
    for _, text, a, b in talk:
        first, *rest = text.split()
        timed = first + "".join(f"<{stamp(a)}><c> {word}</c>" for word in rest)
        cues += [(a, b - 0.01, f"{above}\n{timed}"), (b - 0.01, b, f"{text}\n ")]
        above = text
    return vtt(cues)


@shape()
def roll_up(talk):
    lines = [
        (said, f">> {who}: " * (not at) + said.text)
        for who, run in groupby(talk, lambda said: said.who)
        for at, said in enumerate(run)
    ]
    screens = ["\n".join(line for _, line in lines[max(0, at - 1) : at + 1]) for at in range(len(lines))]
    return srt([(said.start, said.end, screen) for (said, _), screen in zip(lines, screens, strict=True)])


@shape()
def growing(talk):
    return vtt([(a, b, f"{s.who}: {' '.join(words[: at + 1])}") for s in talk for words, at, a, b in timed_words(s)])


@shape()
def sliding(talk):
    shown = [(s.who, words[max(0, at - 4) : at + 1], a, b) for s in talk for words, at, a, b in timed_words(s)]
    return vtt([(a, b, f"<v {who}>{' '.join(words)}") for who, words, a, b in shown])


@pytest.mark.parametrize("name", SHAPES)
def test_every_word_comes_out_once_under_its_speaker(read, name):
    write, calls = SHAPES[name]
    for seed in SEEDS:
        chance = random.Random(f"{name}{seed}")
        people = [*chance.sample(NAMES, 2), *chance.sample(HANDLES, 2)]
        talk = make_talk(chance, people if calls is None else [calls.format(number) for number in range(4)])
        rows = read(write(talk))["turn_rows"]
        heard = [(who, word) for who, text in rows.select("speaker", "text").rows() for word in text.split()]
        assert heard == [(said.who or None, word) for said in talk for word in said.text.split()], seed
        assert rows["start_s"].drop_nulls().is_sorted(), seed
