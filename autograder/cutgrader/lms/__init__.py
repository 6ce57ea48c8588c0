"""One module for each learning management system: its downloads in, its grades out."""
