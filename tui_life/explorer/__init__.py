"""The app without a screen: its tabs, and the history, player, editor and camera of each."""
