FROM python:3.11-slim-bookworm

# LibreOffice draws exact previews and PDFs. The fonts are the free twins of those in the themes, and one for CJK.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        libreoffice-impress fonts-liberation fonts-crosextra-carlito fonts-crosextra-caladea fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt /source

RUN useradd --create-home --uid 1000 deckmate && install --directory --owner deckmate --mode 700 /data
USER deckmate
WORKDIR /data
ENV DECKMATE_HOME=/data HF_HOME=/data/models DECKMATE_LOG_FORMAT=json
VOLUME /data
EXPOSE 3000

ENTRYPOINT ["deckmate"]
CMD ["serve"]
