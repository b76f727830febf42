"""A user's notebook. It evaluates each line of its input, and answers with a line of JSON."""

import contextlib
import io
import json
import sys

import codeflare_sdk

scope = dict(vars(codeflare_sdk))
for line in sys.stdin:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            answer = {"value": eval(line, scope)}
        except Exception as error:
            answer = {"error": str(error)}
    print(json.dumps({**answer, "printed": printed.getvalue()}, default=str), flush=True)
