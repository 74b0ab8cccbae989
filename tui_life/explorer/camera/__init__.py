"""Where the view is: the camera, what it follows by itself, and the places that the user has named."""
