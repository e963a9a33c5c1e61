"""Commands on tournaments: entry, pairing, adjudication and their audit."""
