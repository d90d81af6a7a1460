"""What the end-to-end tests and the engine tests share."""
