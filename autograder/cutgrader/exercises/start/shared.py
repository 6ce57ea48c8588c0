"""What several exercises of lesson 0 share."""

SHAPES = [(1, 3), (2, 3), (3, 2), (4, 5), (7, 6)]
