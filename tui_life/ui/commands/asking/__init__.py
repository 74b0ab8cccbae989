"""Commands that ask about a world.

A new question goes in `questions.py`. Its function takes what it needs from the explorer, and hands the slow
part to `Context.analyse`. Its logic and its words belong in `explorer/reports/`. An answer that should stay
up to date is a panel with a `Watch` instead. The analysis is imported inside each function, to keep it out of
the time to the first frame.
"""
