"""One module for each command, with its `add_parser`.

Every command's parser is built at every start, so a module imports the analysis, the library and the renderer only
inside the functions that need them. `soup_search` is the half of `census` that runs soups, and `objects` is shared.
"""
