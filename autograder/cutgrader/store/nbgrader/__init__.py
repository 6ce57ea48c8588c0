"""All the code that imports nbgrader. Look here first when nbgrader is upgraded."""
