"""A job collects garbage rarely, and leaves the caller's setting as it was."""

import gc

import pytest

from lembar.framework.garbage import rare_collections


@pytest.mark.parametrize(("own", "during"), [(700, 750_000), (900_000, 900_000), (0, 0)])
def test_the_threshold_is_raised_for_a_job_and_put_back_when_it_fails(own, during):
    before = gc.get_threshold()
    gc.set_threshold(own)
    try:
        with pytest.raises(KeyError) as raised, rare_collections():
            raise KeyError(gc.get_threshold()[0])
        assert (raised.value.args, gc.get_threshold()) == ((during,), (own, *before[1:]))
    finally:
        gc.set_threshold(*before)
