"""Documents of headings, sentences and formulas, which can be set as HTML, LaTeX or Markdown."""
