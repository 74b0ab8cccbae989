"""One module for each command, with its `add_parser`. `census_rows`, `search` and `ranking` are parts of two of them."""
