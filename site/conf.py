"""Sphinx's settings. build.py lays out the pages that it reads."""

project = html_title = "CUDA Ladder"
root_doc = "index"
extensions = ["myst_parser"]
myst_enable_extensions = ["html_image"]
myst_heading_anchors = 4
smartquotes = False
# A lesson quotes parts of statements, which no lexer can follow to the end.
suppress_warnings = ["misc.highlighting_failure"]
html_theme = "furo"
html_show_copyright = html_show_sphinx = html_copy_source = False
# A page that is opened from a folder may not read another for a summary.
html_show_search_summary = False
html_static_path = ["style.css"]
html_css_files = ["style.css"]
