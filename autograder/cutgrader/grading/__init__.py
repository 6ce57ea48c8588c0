"""From one notebook's bytes to a result: read it, rebuild it, run it, judge it."""
