# Build from the repository's root: docker build -f deploy/Dockerfile -t footlight .
FROM node:22-bookworm-slim

ENV XDG_CACHE_HOME=/opt/cache FOOTLIGHT_HOST=0.0.0.0
WORKDIR /opt/footlight
COPY . .
RUN node scripts/footlight.js setup \
  && ln -s /opt/footlight/scripts/footlight.js /usr/local/bin/footlight \
  && install -d -o node -g node /srv/.data \
  && rm -rf /var/lib/apt/lists/* /root/.npm

USER node
# Every command finds its default data folder here.
WORKDIR /srv
VOLUME /srv/.data
EXPOSE 3000 1935 44444/tcp 44444/udp
HEALTHCHECK --start-period=60s CMD node -e "fetch('http://127.0.0.1:3000/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"
CMD ["footlight", "serve"]
