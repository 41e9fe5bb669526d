"""The static files that a picture needs, in order."""

PICTURE_SCRIPTS = (
    "elements.js",
    *("camera.js", "groups.js", "scene.js", "holdings.js"),  # what is shown
    *("labels.js", "namer.js", "painter.js", "cards.js", "panel.js"),  # how it looks
    *("gestures.js", "keys.js", "bookmark.js", "viewer.js", "picture.js"),  # what the user does
)
