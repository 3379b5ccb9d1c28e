"""Makes and measures the card reader's model. docs/camera.md has the method."""
