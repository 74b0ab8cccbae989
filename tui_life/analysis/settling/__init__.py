"""Runs a world until its end is proved. This is the proof on which `settle`, `identify` and most else rest.

A world has settled once it holds only still lifes, oscillators and ships that will never meet anything.
Waiting for it to repeat would not do, as it never does once a glider has left. Nor does a steady population
prove anything: a glider keeps its five cells all the way to a crash. So the population only says when to
look, and the cells give the proof.

1. Run on, and count (`settling.py`). When the latest populations have been seen before, take a look. Once in
   a long while take a *blind* look even if they have not, as many periods side by side may never line up.

2. If the whole world comes back, perhaps moved, it will do so for ever, and that is the proof (`motion.py`).
   This step is left out where the next is quicker, as for a small world with a short period.

3. Otherwise take it apart (`objects/`). Mark all the ground that its cells cover in the next few generations.
   Their number is the *span*. Cut that ground into *regions* so far apart that no cell, live or dead, has
   neighbours in two of them. For the span, each region therefore does just what it would do alone. Run each
   alone. One that comes back within the span, perhaps moved, is a *cycle*, and every generation of it is
   known. The code calls a cycle at its place in the world a *copy*. If any region is not a cycle, try a
   longer span, or go back to 1.

   The R-pentomino, for one, ends as blocks, blinkers, gliders and the like. With a span of 4, each of them,
   or each group that lies close together, is a region and comes back.

4. Show that the cycles never meet (`never_meeting.py`). Still lifes and oscillators cannot meet each other,
   as their regions hold every phase of them. Ships with the same velocity are watched until all are back in
   the same phases, after which nothing new can happen between them. For any other two, a little geometry
   says whether they will ever be close. If none will, each goes on alone for ever, and that is the proof. If
   some may, *jump* there, which is to run on without counting or looking, and go back to 1.

5. The proof comes some time after the world has settled, so go back to find when. The cycles are run
   backwards, and the answer is the first generation from which the real world is the same as they are
   (`Settling.first_settled`).

A gun or a puffer never settles. When the population rises in a steady pattern, `growth.py` proves that
instead, and `bystanders.py` finds what stays beside it. `ending.py` holds the answer, and the proof that goes
with it.

The constants in `settling.py` say when to look and how hard. They were set by hand. A poor one costs time, or
leaves the answer "unknown", but cannot make it wrong. The one distance that steps 3 and 4 rest on follows
from the rule. A rule's *reach* is how far off a neighbour may lie, which is 1 in Life. Two cells share no
neighbour if they are further apart than twice that.

On a finite grid no ship can leave, so step 4 is different there. The world is run until every ship would be
back in its place, and the proof is that the world is then just as it was. A torus that holds only ships of one
velocity is spared that run.
"""
