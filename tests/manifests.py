"""Small manifests, as a user would write them."""

from appwrapper.api import names

IMAGE = "busybox:1.37"  # With a tag, or a real kubelet would try to pull it.
GPU = "nvidia.com/gpu"
GPU_HEALTH = "autopilot.ibm.com/gpuhealth"
# No scheduler has this name, so such pods stay unbound and a test sets their status.
SCRIPTED = {"schedulerName": "scripted"}

UNTIL_TOLD = "until [ -e /tmp/done ]; do sleep 0.5; done"


def container(command="sleep infinity", name="main", gpus=0, **fields):
    resources = {"requests": {"cpu": "10m"}, **({"limits": {GPU: gpus}} if gpus else {})}
    return {"name": name, "image": IMAGE, "command": ["sh", "-c", command], "resources": resources, **fields}


def pod_template(command="sleep infinity", gpus=0, **spec):
    return {"spec": {"restartPolicy": "Never", "containers": [container(command, gpus=gpus)], **spec}}


def typed(api_version, kind, name, **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **fields}


def pod(name="pod", command="sleep infinity", **spec):
    return typed("v1", "Pod", name, **pod_template(command, **spec))


def job(name="job", command="sleep infinity", pods=1, pod_spec=None, **spec):
    template = pod_template(command, **(pod_spec or {}))
    spec = {"parallelism": pods, "completions": pods, "backoffLimit": 0, "template": template, **spec}
    return typed("batch/v1", "Job", name, spec=spec)


def deployment(name="deployment", replicas=1, kind="Deployment", **pod_spec):
    template = {"metadata": {"labels": {"app": name}}, **pod_template(restartPolicy="Always", **pod_spec)}
    spec = {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template}
    return typed("apps/v1", kind, name, spec=spec)


def service(name="service"):
    return typed("v1", "Service", name, spec={"clusterIP": "None", "selector": {"app": name}})


def ray_cluster(name="ray", **group):
    head = {"rayStartParams": {}, "template": pod_template()}
    workers = {"groupName": "workers", "rayStartParams": {}, "template": pod_template(), **group}
    return typed("ray.io/v1", "RayCluster", name, spec={"headGroupSpec": head, "workerGroupSpecs": [workers]})


def jobset(*replicated_jobs, **spec):
    return typed("jobset.x-k8s.io/v1alpha2", "JobSet", "jobset", spec={"replicatedJobs": list(replicated_jobs), **spec})


def replicated(name, command="sleep infinity", replicas=1, pod_spec=None, **fields):
    return {
        "name": name,
        "replicas": replicas,
        "template": {"spec": job(name, command, pod_spec=pod_spec)["spec"]},
        **fields,
    }


KUBEFLOW = {
    "PyTorchJob": ("pytorchReplicaSpecs", "pytorch"),
    "TFJob": ("tfReplicaSpecs", "tensorflow"),
    "XGBoostJob": ("xgbReplicaSpecs", "xgboost"),
    "PaddleJob": ("paddleReplicaSpecs", "paddle"),
    "JAXJob": ("jaxReplicaSpecs", "jax"),
    "MPIJob": ("mpiReplicaSpecs", "mpi"),
}


def training_job(kind, roles, restart="Never", pod_spec=None, **spec):
    """`roles` maps a role to its (count, command)."""
    field, name = KUBEFLOW[kind]
    specs = {
        role: {
            "replicas": pods,
            "restartPolicy": restart,
            "template": {"spec": {"containers": [container(command, name)], **(pod_spec or {})}},
        }
        for role, (pods, command) in roles.items()
    }
    return typed("kubeflow.org/v1", kind, "train", spec={field: specs, **spec})


TRAINER = "trainer.kubeflow.org/v1alpha1"


def runtime_job(name="node", step="trainer", command="sleep infinity", pod_spec=None, **fields):
    """One of a training runtime's Jobs. Its container is named after it, as Trainer expects."""
    labels = {"trainer.kubeflow.org/trainjob-ancestor-step": step} if step else {}
    pod = pod_template(command, **(pod_spec or {}))
    pod["spec"]["containers"][0]["name"] = "node" if name == "launcher" else name
    return {
        "name": name,
        "template": {"metadata": {"labels": labels}, "spec": {"backoffLimit": 0, "template": pod}},
        **fields,
    }


def training_runtime(*jobs, name="runtime", kind="TrainingRuntime", policy=None):
    template = {"spec": {"replicatedJobs": list(jobs or [runtime_job()])}}
    return typed(TRAINER, kind, name, spec={"mlPolicy": policy or {"numNodes": 1, "torch": {}}, "template": template})


def train_job(runtime=None, patches=None, **trainer):
    """`patches` maps the name of one of the runtime's Jobs to a patch of its pod template."""
    runtime = runtime or training_runtime()
    spec = {"runtimeRef": {"kind": runtime["kind"], "name": runtime["metadata"]["name"]}, "trainer": trainer}
    if patches:
        jobs = [{"name": name, "template": {"spec": {"template": patch}}} for name, patch in patches.items()]
        patch = {"template": {"spec": {"replicatedJobs": jobs}}}
        spec["runtimePatches"] = [{"manager": "example.com/user", "trainingRuntimeSpec": patch}]
    return typed(TRAINER, "TrainJob", "train", spec=spec)


def ray_job(cluster=None, **spec):
    cluster = cluster or ray_cluster(replicas=1)
    return typed("ray.io/v1", "RayJob", "ray", spec={"entrypoint": "true", "rayClusterSpec": cluster["spec"], **spec})


def leader_worker_set(replicas, size, leader=True):
    group = {"size": size, "workerTemplate": pod_template(), **({"leaderTemplate": pod_template()} if leader else {})}
    spec = {"replicas": replicas, "leaderWorkerTemplate": group}
    return typed("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", "lws", spec=spec)


def declared(template, *pod_sets):
    """A component with pod sets, each a path or a (path, replicas) pair."""
    entries = [{"path": each} if isinstance(each, str) else {"path": each[0], "replicas": each[1]} for each in pod_sets]
    return {"template": template, "podSets": entries}


def annotated(component, **settings):
    component = component if "template" in component else {"template": component}
    return {**component, "annotations": {names.ANNOTATION_PREFIX + key: value for key, value in settings.items()}}


def helper(template):
    return annotated(template, helper="true")


def appwrapper(*components, name="aw", queue=None, labels=None, spec=None, **settings):
    """Other keywords are our annotations."""
    metadata = {
        "name": name,
        "labels": {**({names.QUEUE_LABEL: queue} if queue else {}), **(labels or {})},
        "annotations": {names.ANNOTATION_PREFIX + key: str(value) for key, value in settings.items()},
    }
    wrapped = [each if "template" in each else {"template": each} for each in components]
    return {
        "apiVersion": names.API_VERSION,
        "kind": names.KIND,
        "metadata": metadata,
        "spec": {"components": wrapped, **(spec or {})},
    }


def elastic(wrapper):
    wrapper["metadata"]["annotations"][names.ELASTIC_ANNOTATION] = "true"
    return wrapper


def admission_request(**fields):
    """The `request` of an AdmissionReview, by default for an administrator who creates an AppWrapper."""
    return {
        "uid": "1",
        "operation": "CREATE",
        "resource": {"group": names.GROUP, "version": names.VERSION, "resource": names.PLURAL},
        "namespace": "default",
        "userInfo": {"username": "admin", "groups": ["system:masters"]},
        "object": appwrapper(pod()),
        **fields,
    }


def pod_status(phase, *, ready=None, exit_code=None, container="main"):
    """What a kubelet would report."""
    ready = phase == "Running" if ready is None else ready
    code = exit_code if exit_code is not None else {"Succeeded": 0, "Failed": 1}.get(phase)
    state = {"running": {}} if code is None else {"terminated": {"exitCode": code}}
    status = {"name": container, "image": "busybox", "imageID": "", "ready": ready, "restartCount": 0, "state": state}
    return {"phase": phase, "conditions": [{"type": "Ready", "status": str(ready)}], "containerStatuses": [status]}
