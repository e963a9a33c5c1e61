"""What the API and the pages both show of tournaments."""
