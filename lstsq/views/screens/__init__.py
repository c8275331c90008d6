"""One folder a page: its keys, actions, layout and render."""
