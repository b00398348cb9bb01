"""Columns that are places in a ranking, and which end of a ranking is best."""

import re
from dataclasses import replace
from os.path import commonprefix

from ...text.folding import whole_number
from ..tables.block import Block
from ..tables.column_words import header_key
from ..tables.headers import Column
from .contents import holds_people, most, sample
from .direction import Direction, End, merit_named, read_direction
from .shapes import RANK_LIKE
from .values import UNKNOWN, read_rank

SPEAKS_OF_RANKS = re.compile(r"\b(rank\w*|order|places?|positions?|choice|pick)\b")


def find_place_columns(block: Block) -> None:
    """Takes columns of people for places, if their headers number them or name an end: "Best", "Next", "Worst"."""
    ranks = [column for column in block.columns if column.name == "rank"]
    if ranks and most(sample(block, ranks), lambda cell: read_rank(cell) != UNKNOWN):
        return
    # "Second best" is also how a trait may be headed.
    unplaced = [
        c for c in block.columns if (c.name is None or "_trait_" in c.name) and not c.about and holds_people(block, c)
    ]
    if not unplaced and all(RANK_LIKE.fullmatch(column.about or "") for column in ranks):
        return
    columns = sorted([c for c in ranks if c.about or holds_people(block, c)] + unplaced, key=lambda c: c.index)
    if len(columns) < 2 or not any(holds_people(block, column) for column in columns):
        return
    question = re.sub(r"\w+$", "", commonprefix([column.header for column in columns]))
    titles = {column: column.header[len(question) :] for column in columns}
    numbers = {c: next(filter(None, map(whole_number, header_key(title).split())), 0) for c, title in titles.items()}
    numbered = all(numbers.values()) and len(set(numbers.values())) == len(columns)
    if numbered:
        columns.sort(key=numbers.__getitem__)
    first, last = merit_named(titles[columns[0]]), merit_named(titles[columns[-1]])
    keys = [header_key(column.header) for column in columns]
    ordinal = any(re.search(r"\b(\d+ (st|nd|rd|th)|first|second)\b|^(no )?\d+$", key) for key in keys)
    if not (first or last or ordinal or merit_named(question) or SPEAKS_OF_RANKS.search(keys[0])):
        return
    # "Fourth best, third best, ..." has its numbers in no order that could be trusted.
    told = [number for column in columns if (number := numbers[column])]
    if not numbered and first == last and told != sorted(told):
        return
    ends = (
        "best first"
        if first == "good"
        else "worst first"
        if first
        else {"bad": "best first", "good": "worst first"}.get(last or "", "")
    )
    for place, column in enumerate(columns, 1):
        about = str(numbers[column] if numbered else place)
        block.update(
            replace(column, name="rank", about=about, stem=f"{question.rstrip(' [-')}; {ends}".strip("; ") or "Place")
        )


def ranking_direction(block: Block) -> Direction:
    """What the headers say, or cells such as "4 (best)", or else a title over the table."""
    columns = [column for column in block.columns if column.name == "rank"]
    said = {read_direction(question) for question in {column.question for column in columns}}
    cells = {
        cell
        for cell in sample(block, columns)
        if len(cell) < 20 and cell[0].isdigit() and not RANK_LIKE.fullmatch(cell)
    }
    said |= {
        Direction(best, by_number=True)
        for cell in cells
        if read_rank(cell) != UNKNOWN and (best := read_direction(cell).best)
    }
    if not any(direction.best for direction in said):
        titles = [cell for row in block.grid.rows[max(block.header_row - 6, 0) : block.header_row - 1] for cell in row]
        above = [read_direction(title) for title in titles if re.search(r"(?i)\brank", title) and len(title) < 300]
        said |= {direction for direction in above if direction.best == "high"}
    ends: set[End] = {direction.best for direction in said if direction.best}
    if len(ends) != 1 or any(direction.unclear for direction in said):
        return Direction(unclear=bool(ends) or any(direction.unclear for direction in said))
    # "4 = best" does not say whether a list of names starts with the best.
    listed = not any(column.about for column in columns) and not most(
        sample(block, columns), lambda cell: cell[0].isdigit() or read_rank(cell) != UNKNOWN
    )
    if listed and ends == {"high"} and all(direction.by_number for direction in said if direction.best):
        return Direction(unclear=True)
    return Direction(ends.pop())


def best_end(block: Block) -> End | None:
    direction = ranking_direction(block)
    if direction.unclear and not block.reader.rubric.best_rank:
        column: Column = next(column for column in block.columns if column.name == "rank")
        raise block.error(
            f"{column} speaks of the ranking's order, but it is not clear which end is best. In peerbrief.toml, under "
            '[rubric], write best_rank = "low" if 1 or the first named is best, or best_rank = "high" if it is worst.'
        )
    return direction.best
