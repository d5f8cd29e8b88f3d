FROM node:20-bookworm-slim AS web
WORKDIR /src/web
COPY web/package.json web/package-lock.json web/.npmrc ./
RUN npm ci
COPY schema.graphqls /src/
COPY web .
RUN npm run build

FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
COPY --from=web /src/web/dist web/dist
RUN go build -trimpath -ldflags='-s -w' -o /niaga .

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 niaga && install -d -o niaga -m 700 /data
COPY --from=build /niaga /usr/local/bin/niaga
USER niaga
WORKDIR /data
VOLUME /data
ENV NIAGA_LISTEN=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["niaga"]
CMD ["serve"]
