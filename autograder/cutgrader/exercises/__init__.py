"""The exercises: one package a lesson, and one file an exercise.

A lesson's `__init__.py` imports each of its exercises, which is how the grader finds them. Its
`shared.py` holds what several of them use. What several lessons use is in `common` and `scales`.
"""
