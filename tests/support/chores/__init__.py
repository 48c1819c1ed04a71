"""Jobs that only leave marks, for tests of the workers themselves."""
