"""The daily deal: its dates and deals, a player's attempt and streak, its secrecy, and its page."""
