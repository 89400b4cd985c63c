# `memprune serve`, for a project mounted at /project. docs/serving.md shows how to run it.
FROM node:26-alpine

# The bundle is committed and needs no packages.
COPY dist/cli /opt/memprune

USER node
ENV CLAUDE_MEM_PATH=/project
EXPOSE 8000
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:8000/health').then((reply) => process.exit(reply.ok ? 0 : 1))"]

# Other containers can reach this address, so the server will not start without MEMPRUNE_TOKEN.
ENTRYPOINT ["node", "/opt/memprune/index.js", "serve", "--host", "0.0.0.0"]
