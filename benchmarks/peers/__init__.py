"""What Orelog is measured against, each on the rules of tally."""
