import pytest

from tests.markers.marked import MARKERS
from tests.scenarios import chit_battle, expedition


@pytest.fixture
def armies(ref):
    ref.start(chit_battle(markers=MARKERS))


@pytest.fixture
def party(ref):
    ref.start(expedition("outdoors", markers=MARKERS))
