"""The declared state, and what a page is given for one frame."""
