"""Help, privacy, what a home screen needs, and the offline pages."""
