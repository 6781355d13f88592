# After a change: promtool test rules deploy/prometheus/alerts_test.yml
groups:
  - name: periapsis
    rules:
      # A restart or an upgrade takes seconds, and should wake no one.
      - alert: PeriapsisDown
        expr: up{job="periapsis"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The server does not answer. Read its log.

      - alert: PeriapsisLateTicks
        expr: rate(periapsis_ticks_late_total[5m]) / rate(periapsis_ticks_total[5m]) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of ticks are late. Look for a CPU limit or another busy program.

      - alert: PeriapsisNearlyFull
        expr: sum without (kind) (periapsis_players{kind!="bot"}) / periapsis_max_players > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 90% of the places are taken. Raise max_players if there is headroom.

      - alert: PeriapsisLittleHeadroom
        expr: rate(periapsis_shard_busy_seconds_total[5m]) > 0.6
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The game loop is busy over 60% of the time, and by default refuses new rooms at 75%. Get a faster core.

      - alert: PeriapsisRoomFailures
        expr: increase(periapsis_room_failures_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A fault in the server closed a room. Report it, with the log.

      - alert: PeriapsisCheckpointFailures
        expr: increase(periapsis_checkpoint_failures_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Rooms could not be saved, so a restart may lose progress. Check the state folder's disk.

      - alert: PeriapsisStorageFailing
        expr: periapsis_storage_failing == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The state folder is full or cannot be written, so a restart would lose rooms and new bans.

      # A few players with bad connections say nothing about the server's, so this needs 300 inputs a second.
      - alert: PeriapsisHighLoss
        expr: >
          rate(periapsis_inputs_lost_total[5m])
            / (rate(periapsis_inputs_lost_total[5m]) + rate(periapsis_inputs_received_total[5m]) > 300)
            > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of players' inputs are lost. Check the server's network and socket buffers.
