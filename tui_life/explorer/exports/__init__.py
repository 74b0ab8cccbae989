"""The files that are made of a run: pictures, animations and tables."""
