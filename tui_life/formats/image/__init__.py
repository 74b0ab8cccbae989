"""Images, through Pillow. Only `signatures` is imported before one is opened, as NumPy and Pillow load slowly."""
