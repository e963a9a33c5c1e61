"""The report that `orelog verify --report` writes: one HTML file that needs no network and no server.

`frames` draws each match on its game's own board, `packing` makes the drawings small, and `page` puts them in one
document with the script that unpacks them.
"""

from app.report.contents import Cell, Replay, Table
from app.report.page import report

__all__ = ["Cell", "Replay", "Table", "report"]
