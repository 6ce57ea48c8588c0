from tests.slow.install.conftest import repository

__all__ = ["repository"]
