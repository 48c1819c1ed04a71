"""What Django's database layer leaves to us."""
