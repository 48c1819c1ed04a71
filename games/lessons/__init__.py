"""Five short lessons, for someone who has never played."""
