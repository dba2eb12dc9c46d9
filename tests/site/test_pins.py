import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.services.environment import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def pins(*files):
    lines = (
        line.partition(";")[0]
        for file in files
        for line in (ROOT / file).read_text().splitlines()
        if line[0] not in "#-"
    )
    return {canonicalize_name(each.name): str(each.specifier).removeprefix("==") for each in map(Requirement, lines)}


def with_their_own(wanted):
    for requirement in wanted:
        yield requirement
        needs = map(Requirement, requires(requirement.name) or [])
        extras = [{"extra": extra} for extra in ("", *requirement.extras)]
        yield from with_their_own(need for need in needs if _applies(need, extras, requirement))


def _applies(need, extras, to):
    return need.name != to.name and (not need.marker or any(map(need.marker.evaluate, extras)))


@pytest.mark.parametrize(
    ("wanted", "files"),
    [
        (PROJECT["dependencies"], ["requirements.txt"]),
        (PROJECT["optional-dependencies"]["dev"], ["requirements.txt", "requirements-dev.txt"]),
    ],
)
def test_every_dependency_is_pinned_to_a_version_that_it_allows(wanted, files):
    pinned = pins(*files)
    for requirement in with_their_own(map(Requirement, wanted)):
        assert requirement.specifier.contains(pinned[canonicalize_name(requirement.name)]), requirement
