"""The cmocka programs of tests/unit and tests/sim, so that -k and -m select among them too."""
import pytest

from programs import BUILD, ROOT, run

SLOW = ["test_bias", "test_chaos", "test_outages", "test_pairs", "test_ruins", "test_ruins_pairs",
        "test_timing"]


def suite(source):
    name = source.stem
    marks = [pytest.mark.needs(name, programs=False), *[pytest.mark.quick] * (name not in SLOW)]
    return pytest.param(name, id=f"{source.parent.name}/{name}", marks=marks)


@pytest.mark.parametrize("name", [*map(suite, sorted(ROOT.glob("tests/*/test_*.c")))])
def test_it_passes(name):
    done = run(program=BUILD / "tests" / name, cwd=BUILD / "tests", errors="replace", timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
