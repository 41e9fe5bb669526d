"""The static files that a picture needs, in order."""

PICTURE_SCRIPTS = ("elements.js", "labels.js", "scene.js", "panel.js", "picture.js")
