"""The cmocka programs of tests/unit and tests/sim, so that -k and -m select among them too."""
import os

import pytest

from programs import BUILD, ROOT, run

SLOW = ["test_bias", "test_chaos", "test_outages", "test_pairs", "test_ruins", "test_ruins_pairs",
        "test_timing"]
ONLY_ON_POSTGRES = "test_shared_store"
ON_POSTGRES = [ONLY_ON_POSTGRES, "test_store", "test_store_model", "test_strikes"]


def run_suite(name, **variables):
    done = run(program=BUILD / "tests" / name, cwd=BUILD / "tests", errors="replace", timeout=300,
               env={**os.environ, **variables})
    assert done.returncode == 0, done.stdout + done.stderr


def suite(source):
    name = source.stem
    marks = [pytest.mark.needs(name, programs=False), *[pytest.mark.quick] * (name not in SLOW)]
    return pytest.param(name, id=f"{source.parent.name}/{name}", marks=marks)


@pytest.mark.parametrize("name", [suite(source) for source in sorted(ROOT.glob("tests/*/test_*.c"))
                                  if source.stem != ONLY_ON_POSTGRES])
def test_it_passes(name):
    run_suite(name)


@pytest.mark.parametrize("name", [
    pytest.param(name, marks=pytest.mark.needs(name, programs=False)) for name in ON_POSTGRES])
def test_it_passes_on_postgres(name, database):
    run_suite(name, MAZERACE_TEST_DATABASE=database.url)
