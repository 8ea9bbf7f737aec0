FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

# The binary carries its own SQLite, time zones, font and TLS roots.
FROM debian:bookworm-slim
RUN useradd --system --create-home --home-dir /data catspaw
COPY --from=build /source/target/release/catspaw /usr/local/bin/catspaw
# Keeps glibc from holding spare memory for each thread.
ENV MALLOC_ARENA_MAX=2
USER catspaw
WORKDIR /data
VOLUME /data
ENTRYPOINT ["catspaw"]
CMD ["run"]
