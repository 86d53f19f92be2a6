# Any Debian-like image that has Node 20.19 or later, and npm.
ARG BASE=node:22-bookworm-slim

FROM ${BASE} AS build
WORKDIR /opt/buzzline
COPY package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM ${BASE}
RUN useradd --uid 5020 --user-group --home-dir /var/lib/buzzline --shell /usr/sbin/nologin buzzline \
  && install -d -m 700 -o buzzline -g buzzline /var/lib/buzzline \
  && ln -s /opt/buzzline/dist/server/cli/main.js /usr/local/bin/buzzline
WORKDIR /opt/buzzline
COPY --from=build /opt/buzzline/package.json /opt/buzzline/LICENSE ./
COPY --from=build /opt/buzzline/node_modules node_modules
COPY --from=build /opt/buzzline/db/packs db/packs
COPY --from=build /opt/buzzline/dist dist

ENV NODE_ENV=production BUZZLINE_STATE_DIR=/var/lib/buzzline BUZZLINE_SSH_PORT=5022
USER 5020:5020
VOLUME /var/lib/buzzline
EXPOSE 5020 5022 5080
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["buzzline", "status"]
# The server is the first process, so SIGTERM reaches it and it saves its matches.
# The flags bound the heap, as in `npm start`.
ENTRYPOINT ["node", "--max-semi-space-size=8", "--heap-growing-percent=50", "/opt/buzzline/dist/server/cli/main.js"]
CMD ["serve"]
