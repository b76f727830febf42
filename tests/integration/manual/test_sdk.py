"""codeflare-sdk, as it is published."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.integration.harness import eventually
from tests.sdk import environment


@contextmanager
def notebook(kubeconfig, home):
    command = [environment.sdk_python(), Path(environment.__file__).with_name("notebook.py")]
    env = {"PATH": os.environ["PATH"], "HOME": str(home)}
    (home / ".kube").mkdir()
    (home / ".kube" / "config").symlink_to(kubeconfig)  # It looks nowhere else.
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def evaluate(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield evaluate


def test_a_ray_cluster_from_apply_to_down(team, tmp_path):
    team.add_queue(stopPolicy="Hold")
    where = f"namespace='{team.namespace}'"
    kubeconfig = team.user_with("appwrapper-sdk-user-role")
    with notebook(kubeconfig, tmp_path) as evaluate:
        settings = f"name='ray', {where}, appwrapper=True, local_queue='q', image='ray'"
        assert "error" not in (answer := evaluate(f"(c := Cluster(ClusterConfiguration({settings})))")), answer
        assert "successfully been applied" in (answer := evaluate("c.apply()"))["printed"], answer
        team.until("Suspended", "ray")
        assert evaluate("c.status(False)[0].name")["value"] == "QUEUED"
        assert evaluate(f"[each.name for each in list_all_queued({where}, appwrapper=True)]")["value"] == ["ray"]

        team.patch("ClusterQueue", team.namespace, spec={"stopPolicy": "None"})
        team.until("Running", "ray")
        assert evaluate("c.status(False)[0].name").get("value") in ("STARTING", "READY")
        listing = evaluate(f"[each.name for each in list_all_clusters({where})]")
        assert listing.get("value") == ["ray"], listing
        assert "successfully been deleted" in evaluate("c.down()")["printed"]
        eventually(lambda: not team.get("AppWrapper", "ray") and not team.pods(name="ray"))

        # Who may submit AppWrappers, and see Ray clusters, but may not create one.
        rules = [{"apiGroups": ["ray.io"], "resources": ["rayclusters"], "verbs": ["list"]}]
        team.grant(f"system:serviceaccount:{team.namespace}:editor", rules)
        for account, role, words in (
            ("editor", "appwrapper-editor-role", "may not create rayclusters"),
            ("nobody", None, "Access denied"),
        ):
            kubeconfig.write_text(team.user_with(role, account).read_text())
            answer = evaluate("c.apply()")
            assert words in answer["printed"] + answer.get("error", ""), answer
    assert team.list("AppWrapper") == []
