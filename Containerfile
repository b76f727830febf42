ARG BASE=python:3.13-slim

FROM ${BASE} AS build
COPY requirements.lock /src/
RUN python3 -m venv /opt/appwrapper \
 && /opt/appwrapper/bin/pip install --no-cache-dir --require-hashes --only-binary=:all: -r /src/requirements.lock
COPY . /src/
RUN /opt/appwrapper/bin/pip install --no-cache-dir --no-deps /src \
 && rm -r /opt/appwrapper/lib/python3*/site-packages/appwrapper/tools/sandbox \
          /opt/appwrapper/lib/python3*/site-packages/appwrapper/tools/bench \
 && /opt/appwrapper/bin/pip uninstall --yes pip

FROM ${BASE}
COPY --from=build /opt/appwrapper /opt/appwrapper
ENV PATH=/opt/appwrapper/bin:/usr/local/bin:/usr/bin:/bin PYTHONDONTWRITEBYTECODE=1
# Any other UID works too: nothing belongs to this one, and only /tmp is written.
USER 65532
ENTRYPOINT ["appwrapper"]
CMD ["run"]
