"""The streak reminder: one mail a day at most, at an hour that a member has chosen."""
