# Linux with all that the course needs, for a learner on a Mac or on Windows.
FROM python:3.12-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends g++ cmake ninja-build clangd gdb bubblewrap curl \
        libpng-dev libarchive-dev libjansson-dev libpcre2-dev libopenblas0 libthrust-dev libcub-dev libcu++-dev \
    && rm -rf /var/lib/apt/lists/*
