FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/tableside UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /src
# The dependencies get a layer of their own, which a change to the code leaves cached.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --extra postgres --extra print --no-install-project
COPY README.md ./
COPY bot bot
COPY migrations migrations
RUN uv sync --locked --no-dev --extra postgres --extra print --no-editable

FROM python:3.13-slim
# Pictures and the print edition need these for other scripts than Latin, Greek and Cyrillic.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --home-dir /data --create-home tableside
COPY --from=build /opt/tableside /opt/tableside
ENV PATH=/opt/tableside/bin:$PATH PYTHONUNBUFFERED=1 XDG_DATA_HOME=/data TABLESIDE_METRICS_PORT=9464
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"TABLESIDE_METRICS_PORT\"]}/healthz', timeout=5)"]
ENTRYPOINT ["tableside"]
CMD ["run"]
