"""The lessons for Google Colab, and the installer that their first cell runs."""
