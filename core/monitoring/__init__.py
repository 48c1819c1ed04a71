"""What an operator sees: logs, metrics and the health check."""
