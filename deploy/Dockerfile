# Build from the top of the checkout: docker build -f deploy/Dockerfile .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/evensides && /opt/evensides/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/evensides /opt/evensides
RUN useradd --uid 1000 --create-home evensides && install -d -o evensides -m 700 /data
ENV PATH=/opt/evensides/bin:$PATH EVENSIDES_DATA_DIR=/data PYTHONUNBUFFERED=1
USER evensides
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["evensides"]
CMD ["serve", "--host", "0.0.0.0"]
