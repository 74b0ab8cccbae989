"""Puts what is known about a world into words and charts for the screen."""
