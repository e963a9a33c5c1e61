"""What an operator needs to know, for the page, the API, the metrics and `orelog doctor` alike."""
