"""The compiled half of the engine: a quadtree store, and the HashLife and tile steppers.

`loading` brings it in.
"""
