"""The HTML pages. `site` puts them together."""
