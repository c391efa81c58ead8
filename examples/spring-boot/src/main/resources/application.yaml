bobbin:
  pools:
    orders:
      core: 4
      max: 16
      queue: {type: array, capacity: 1000}
      policy: {type: block, timeout: 2s}
      owner.max-threads: 50%

server.address: 127.0.0.1
management.endpoints.web.exposure.include: bobbin, health, metrics
