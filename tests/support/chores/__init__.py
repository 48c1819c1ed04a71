"""An app of jobs that only leave marks, for tests of the workers themselves."""
