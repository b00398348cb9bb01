"""How large an input may be. Far above any real school's files; they stop a wrong file from filling the memory."""

MAX_FILE_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_BROUGHT_FILES = 2_500  # On the page at one time, and so in a zip.
MAX_ITERATION = 9_999
MAX_TABS = 1_000
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000
# What Excel allows in a cell, so that anything typed there is read.
MAX_CELL_CHARACTERS = 32_767
