"""The kernels of a soup search, which are compiled when a search first needs them.

`running` explains the method.
"""
