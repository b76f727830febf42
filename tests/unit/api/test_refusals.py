import pytest

from appwrapper.api.refusals import is_never_valid

DENIED = 'admission webhook "check.example.com" denied the request: '


@pytest.mark.parametrize(
    ("code", "message", "is_final"),
    [
        (422, 'Job.batch "j" is invalid: spec.template.spec.restartPolicy: Required value', True),
        (400, 'Job in version "v1" cannot be handled as a Job: json: cannot unmarshal string', True),
        (403, DENIED + "spec.roles[Master].containers: Required value: must have one named pytorch", True),
        (403, DENIED + '[metadata.name: Invalid value: "1a": must begin with a letter, spec.a: Too long]', True),
        (400, DENIED + 'spec.groups[1]: Duplicate value: "a"', True),
        (403, DENIED + 'spec.mode: Unsupported value: "x"', True),
        (403, DENIED + "spec.groups: Too many: 9: must have at most 8 items", True),
        (400, DENIED + "json: cannot unmarshal number into Go struct field Spec.spec.size of type string", True),
        (405, "create is not supported on resources of kind x", True),
        (413, "Request entity too large: limit is 3145728", True),
        (422, DENIED + "it is invalid", True),
        (403, DENIED + 'spec.runtimeRef: Invalid value: "r": TrainingRuntime "r" not found', False),
        (400, DENIED + "not on a Sunday", False),
        (400, DENIED + "Too many jobs are running", False),
        (403, DENIED + "spec.image: Forbidden: it has not been scanned yet", False),
        (400, 'admission webhook "check.example.com" does not support dry run', False),
        (422, "jobs \"j\" is forbidden: ValidatingAdmissionPolicy 'p' with binding 'b' denied request: frozen", False),
        (403, 'pods "p" is forbidden: exceeded quota: q', False),
        (409, 'jobs.batch "j" already exists', False),
        (500, 'Internal error occurred: failed calling webhook "check.example.com": connection refused', False),
        (0, "no answer from the API server", False),
    ],
)
def test_what_can_never_be_valid(code, message, is_final):
    assert is_never_valid(code, message) is is_final
