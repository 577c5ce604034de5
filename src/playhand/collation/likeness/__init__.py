"""Whether two readings at the same place are one word, by rule and by learned odds."""
