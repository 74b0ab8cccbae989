"""Work that runs off the interface's thread: steps, questions and saves.

`jobs.py` runs one task and brings its result back. `watch.py` runs a task again whenever its question
changes, and `unasked.py` has the questions that a pane always watches. `playback.py` drives the steps, and
`tracking.py` the view that follows the action. A task is handed all that it may read, and never touches an
explorer or a pane. The most that it does to a widget is to post it a message.
"""
