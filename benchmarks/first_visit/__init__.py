"""How long a newcomer on a slow line waits for the light."""
