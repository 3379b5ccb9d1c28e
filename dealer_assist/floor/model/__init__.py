"""What can happen on the floor and when. Pure, so that the verifier replays the same code."""
