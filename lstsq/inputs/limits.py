"""The limits of the grid and of what a browser may send."""

MAX_ROWS = 40
MAX_COLUMNS = 12
MAX_CELL_CHARACTERS = 60
MAX_MESSAGE_BYTES = 512 * 1024
MAX_UPLOAD_BYTES = 100 * 1024 * 1024
