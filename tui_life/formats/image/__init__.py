"""Images, through Pillow. Nothing here is imported before one is opened, as NumPy and Pillow load slowly."""
