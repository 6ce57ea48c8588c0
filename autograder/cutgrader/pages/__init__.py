"""What people read: feedback, the marker's view, the report, tables and summaries."""
