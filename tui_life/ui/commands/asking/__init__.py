"""Commands that ask about a world.

A new question is a function and a `Command` in `questions.py`, where `run_to_end` is the model. The function
takes what it needs from the explorer, and hands the slow part to `Context.analyse`. The method that finds the
answer belongs in `analysis/`, and what puts it into words in `explorer/reports/`. An answer that should stay
up to date is a panel with a `Watch` instead, as in `panels/census.py`.

The analysis is imported inside each function, to keep it out of the time to the first frame.
"""
