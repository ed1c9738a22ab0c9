FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o node -g node -m 700 /data /backups \
  && chmod +x dist/apps/api/src/main.js \
  && ln -s /app/dist/apps/api/src/main.js /usr/local/bin/campaign-ledger
USER node
ENV NODE_ENV=production LEDGER_HOST=0.0.0.0 LEDGER_PORT=3000 LEDGER_DATA=/data LEDGER_STORE=/data/ledger.db
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.LEDGER_PORT}/health`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["node", "dist/apps/api/src/main.js"]
CMD ["serve"]
