"""What comes of playing: results, statistics, history, ranks and unlocks."""
