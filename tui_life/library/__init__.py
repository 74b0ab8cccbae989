"""The shipped patterns and the user's collections: listing them, searching them and finding one by name."""

from tui_life.library.collections import Collection, CollectionError, golly_folder, own_folder
from tui_life.library.entries import Entry
from tui_life.library.lookup import file_named, find, is_only_near, rank, resolve, search
from tui_life.library.shipped import KINDS, shipped

__all__ = [
    "KINDS",
    "Collection",
    "CollectionError",
    "Entry",
    "file_named",
    "find",
    "golly_folder",
    "is_only_near",
    "own_folder",
    "rank",
    "resolve",
    "search",
    "shipped",
]
