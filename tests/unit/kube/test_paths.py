"""The paths of the client's requests."""

from appwrapper.kube.client import PODS


def test_a_name_stays_one_path_segment():
    assert PODS.path("team", "../secrets?x#y") == "/api/v1/namespaces/team/pods/..%2Fsecrets%3Fx%23y"
