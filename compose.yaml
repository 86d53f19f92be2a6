# Buzzline with MySQL. Put MYSQL_PASSWORD, and any BUZZLINE_ settings, in a file named .env beside this one.
# For three nodes behind HAProxy, add COMPOSE_PROFILES=nodes, LONE_SERVERS=0 and REDIS_PASSWORD: see docs/containers.md.
x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges:true

x-server: &server
  <<: *confined
  build:
    context: .
    args:
      BASE: ${NODE_IMAGE:-node:22-bookworm-slim}
  env_file: .env
  environment: &database
    BUZZLINE_DATABASE: mysql://buzzline:${MYSQL_PASSWORD:?put a password of letters and digits in .env}@mysql/buzzline
  volumes:
    - state:/var/lib/buzzline
  depends_on:
    mysql:
      condition: service_healthy
  # Time to save the matches. Left unset, Podman's Docker socket gives none.
  stop_grace_period: 10s
  tmpfs:
    - /tmp

x-node: &node
  <<: *server
  profiles: [nodes]
  depends_on:
    mysql:
      condition: service_healthy
    redis:
      condition: service_healthy

x-node-settings: &node-settings
  <<: *database
  BUZZLINE_REDIS: redis://:${REDIS_PASSWORD:-}@redis
  BUZZLINE_SSH_HOST_KEY: /var/lib/buzzline/ssh_host_ed25519_key
  BUZZLINE_PUBLIC_SSH_PORT: ${BUZZLINE_PUBLIC_SSH_PORT:-5022}
  BUZZLINE_PROXY_PROTOCOL: "on"
  BUZZLINE_METRICS_HOST: 0.0.0.0

x-ports: &ports
  - "5020:5020"
  - "5022:5022"
  - "5080:5080"

services:
  buzzline:
    <<: *server
    ports: *ports
    deploy:
      replicas: ${LONE_SERVERS:-1}

  node-1:
    <<: *node
    hostname: node-1
    environment:
      <<: *node-settings
      BUZZLINE_STATE_DIR: /var/lib/buzzline/node-1
      BUZZLINE_METRICS_PORT: 6110
      BUZZLINE_PORT: 6111
      BUZZLINE_SSH_PORT: 6112
      BUZZLINE_WEB_PORT: 6113

  node-2:
    <<: *node
    hostname: node-2
    environment:
      <<: *node-settings
      BUZZLINE_STATE_DIR: /var/lib/buzzline/node-2
      BUZZLINE_METRICS_PORT: 6120
      BUZZLINE_PORT: 6121
      BUZZLINE_SSH_PORT: 6122
      BUZZLINE_WEB_PORT: 6123

  node-3:
    <<: *node
    hostname: node-3
    environment:
      <<: *node-settings
      BUZZLINE_STATE_DIR: /var/lib/buzzline/node-3
      BUZZLINE_METRICS_PORT: 6130
      BUZZLINE_PORT: 6131
      BUZZLINE_SSH_PORT: 6132
      BUZZLINE_WEB_PORT: 6133

  balancer:
    <<: *confined
    profiles: [nodes]
    image: ${HAPROXY_IMAGE:-haproxy:3.2}
    user: haproxy
    command: [haproxy, -W, -db, -f, /usr/local/etc/haproxy/haproxy.cfg]
    environment:
      KEEP_USER: "yes"
      NODE_1: node-1
      NODE_2: node-2
      NODE_3: node-3
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports: *ports
    # The image's own signal waits for every player to leave.
    stop_signal: SIGTERM

  redis:
    <<: *confined
    profiles: [nodes]
    image: ${REDIS_IMAGE:-redis:7.4}
    user: redis
    # It keeps nothing on disk: the nodes fill an empty one again.
    command: [redis-server, --save, "", --protected-mode, "no", --requirepass, "${REDIS_PASSWORD:-}"]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      retries: 30

  mysql:
    image: ${MYSQL_IMAGE:-mysql:8.4}
    environment:
      MYSQL_DATABASE: buzzline
      MYSQL_USER: buzzline
      MYSQL_PASSWORD: ${MYSQL_PASSWORD}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    volumes:
      - mysql:/var/lib/mysql
    healthcheck:
      # By TCP, since the server that sets the database up at the first start listens only on its socket.
      test: ["CMD", "mysqladmin", "ping", "--host=127.0.0.1", "--silent"]
      interval: 5s
      retries: 60
    stop_grace_period: 1m
    restart: unless-stopped

volumes:
  state:
  mysql:
