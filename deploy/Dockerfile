# The server and periapsis-ctl. It builds on one core in 1 GB.
FROM debian:bookworm-slim AS build
WORKDIR /source
# The packages come first, so that an upgrade does not fetch them again.
COPY deploy/quickstart deploy/packages deploy/
RUN deploy/quickstart install server
COPY . .
RUN deploy/quickstart build-server && strip build/bin/*

FROM debian:bookworm-slim
RUN apt-get update -qq \
    && apt-get install -qq --yes --no-install-recommends ca-certificates libboost-json1.81.0 libcurl4 libenet7 \
        libfmt9 libidn2-0 libprometheus-cpp-core1.0 libprotobuf-lite32 libsodium23 libspdlog1.10 \
        libtomlplusplus3 libutf8proc2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin periapsis
# A new volume copies this mode, so any user id can run the server. Each file in it is its owner's alone.
RUN install -d -o periapsis -g periapsis -m 1777 /var/lib/periapsis
COPY --from=build /source/build/bin/ /usr/local/bin/
USER 10001:10001
ENV PERIAPSIS_STATE_DIR=/var/lib/periapsis
VOLUME /var/lib/periapsis
# The admin port is left on loopback, where the health check and periapsis-ctl find it.
EXPOSE 7777/udp
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s --retries=3 CMD ["periapsis-ctl", "health"]
ENTRYPOINT ["periapsis-server"]
