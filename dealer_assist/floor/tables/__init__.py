"""Tables: their games and limits, their dealers and their shoes."""
