"""The sandbox's own tests, with this folder's `sandbox`, which is Podman."""

from tests.sandbox.test_isolation import *  # noqa: F403
