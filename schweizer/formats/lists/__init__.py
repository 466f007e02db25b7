"""Lists of players: text and workbooks, their columns, and rating lists."""
