"""What any site needs, knowing nothing of cards or players."""
