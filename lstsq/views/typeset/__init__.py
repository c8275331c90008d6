"""Text and mathematics as HTML, SVG, LaTeX and Markdown."""
