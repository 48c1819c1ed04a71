"""Email addresses: reading one, who has it, and changing it."""
