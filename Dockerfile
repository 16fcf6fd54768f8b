FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --omit=optional --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app /app
RUN ln -s /app/dist/admin/cli/main.js /usr/local/bin/qinghe && install -d -o node /data
USER node
ENV NODE_ENV=production QINGHE_DATA_DIR=/data XDG_CACHE_HOME=/data/cache
EXPOSE 3000
ENTRYPOINT ["qinghe"]
CMD ["serve", "--host", "0.0.0.0"]
