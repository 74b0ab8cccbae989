"""One module for each command, with its `add_parser`. The other modules are parts of `census` and `identify`."""
