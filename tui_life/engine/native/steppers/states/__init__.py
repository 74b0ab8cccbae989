"""The kernels that only 3x3 rules of more than two states need.

They are compiled when such a rule is first run.
"""
