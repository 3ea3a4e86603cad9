# The gallery as a service. docs/server/container.md says how to use it.
name: photokit

services:
  gallery:
    image: photokit
    # The image is built here. A registry's image of this name would be somebody else's.
    pull_policy: never
    build:
      context: ..
      dockerfile: Packaging/Containerfile
    # Sync names a device after its host, and a container's own host name changes whenever it is made again.
    hostname: photokit
    ports:
      # Only this machine can connect, unless PHOTOKIT_ADDRESS says otherwise.
      - "${PHOTOKIT_ADDRESS:-127.0.0.1}:7468:7468"
    volumes:
      - data:/data
    env_file:
      - path: photokit.env
        required: false
    restart: unless-stopped
    stop_grace_period: 1m
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
