seatunnel:
  engine:
    backup-count: 0
    print-job-metrics-info-interval: 1
    # From 2.3.13 on, the HTTP server would listen on every interface.
    http:
      enable-http: false
    slot-service:
      dynamic-slot: true
    checkpoint:
      interval: 300000
      timeout: 300000
      storage:
        type: @storage@
        max-retained: 3
        plugin-config:
          namespace: @home@/checkpoints/
          storage.type: hdfs
          fs.defaultFS: file:///
