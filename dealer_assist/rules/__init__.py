"""Cards, hands and payouts. Pure: no files, no clock, no chance."""
