"""The class folder: its files, its records and its gradebook."""
