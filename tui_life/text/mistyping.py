"""Finds what a mistyped word was meant to be."""

from collections.abc import Sequence

_NEAR_ENOUGH = 75  # out of 100: lets one slip through in a word of four letters, two in a word of eight
_LONGEST_COMPARED = 200  # characters of what was typed


def near_matches(typed: str, names: Sequence[str]) -> list[int]:
    """The indices of the names that hold something close to what was typed, likeliest first. Case is ignored."""
    from rapidfuzz import distance, fuzz, process  # only a failed search pays for the import

    typed = typed[:_LONGEST_COMPARED].casefold()
    # Names are padded, so that a short one is not a perfect match for every long query that happens to hold it.
    padded = [name.casefold().ljust(len(typed)) for name in names]
    near = process.extract(typed, padded, scorer=fuzz.partial_ratio, score_cutoff=_NEAR_ENOUGH, limit=None)

    def likeness(match: tuple[str, float, int]) -> float:
        """How well the best part of the name fits, and how well the whole of it does, each out of 100."""
        name, of_best_part, _ = match
        of_whole = 100 * distance.OSA.normalized_similarity(typed, name)
        return of_best_part + of_whole

    return [index for _, _, index in sorted(near, key=likeness, reverse=True)]
