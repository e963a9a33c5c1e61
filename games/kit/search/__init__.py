"""Information-set Monte Carlo search, and what is built on it: the hard bot, analysis and their measurement."""
