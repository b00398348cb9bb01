"""Score each way of classifying counseling sentences on sentences that it has not seen.

    python benchmarks/sentences.py DATA

DATA/sentences.csv has the columns `sentence`, `label` and `theme`. If DATA/squad/sheets.csv is there, the default
method is also scored after learning from its remarks.
"""

import argparse
from pathlib import Path

import polars as pl
from peerbrief.schemas.rubric import SIDES
from peerbrief.tasks.assemble.bank_update import is_sure
from peerbrief.tasks.extract.sentences import METHODS, classify_sentences
from peerbrief.tasks.models.sentences.examples import THEMES, bank_examples
from peerbrief.tasks.models.sentences.thesis import naive_bayes


def read_remarks(path: Path) -> pl.DataFrame:
    sheets = pl.read_csv(path, infer_schema=False)
    return pl.concat(
        sheets.select(
            trait=pl.col(f"{side}_trait_{n}").str.to_lowercase(), side=pl.lit(side), text=f"{side}_remark_{n}"
        )
        for side in SIDES
        for n in (1, 2, 3)
    ).drop_nulls()


def thesis_on_bank_alone(texts: list[str]) -> pl.DataFrame:
    """As the thesis trained it: on the bank's sentences and nothing else."""
    known, labels, *_ = zip(*bank_examples(), strict=True)
    by_bin, by_theme = naive_bayes().fit(known, labels), naive_bayes().fit(known, [THEMES[name] for name in labels])
    confidence = by_bin.predict_proba(texts).max(axis=1)
    return pl.DataFrame({"label": by_bin.predict(texts), "theme": by_theme.predict(texts), "confidence": confidence})


def main(data: Path) -> None:
    truth = pl.read_csv(data / "sentences.csv")
    texts = truth["sentence"].to_list()
    results = {"naive_bayes, bank alone": thesis_on_bank_alone(texts)}
    results |= {method: classify_sentences(texts, method) for method in reversed(METHODS)}
    if (sheets := data / "squad" / "sheets.csv").exists():
        results["default, with a squad's remarks"] = classify_sentences(texts, remarks=read_remarks(sheets))
    print(
        f"{len(texts)} sentences\n\n| Method | 32 labels | 7 themes | Sure | Right when sure |\n|---|---|---|---|---|"
    )
    for name, found in results.items():
        right = found["label"] == truth["label"]
        sure = pl.Series([is_sure(*row) for row in found.select("label", "confidence").rows()])
        shares = (right, found["theme"] == truth["theme"], sure, right.filter(sure))
        print(f"| {name} | " + " | ".join(f"{share.mean():.0%}" if len(share) else "-" for share in shares) + " |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
