"""Stands in for the parts of Colab's module that the course and anywidget use."""

from . import files, output

__all__ = ["files", "output"]
