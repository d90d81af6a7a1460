"""Makes the `support` package importable from every folder of tests."""

import pytest

pytest.register_assert_rewrite("support")
