# In each case one alert fires, for the instance "bad" alone. A query with no samples expects silence.
rule_files:
  - alerts.yml

tests:
  - name: an outage, but not a restart
    interval: 1m
    input_series:
      - series: up{job="periapsis", instance="bad"}
        values: 1 0x20
      - series: up{job="periapsis", instance="restarted"}
        values: 1 1 1 0 1x20
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 2m
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples:
          - labels: '{alertname="PeriapsisDown", instance="bad"}'
            value: 1

  - name: late ticks, but not a few, nor an empty server
    interval: 1m
    input_series:
      - series: periapsis_ticks_total{job="periapsis", instance="bad"}
        values: 0+3600x20
      - series: periapsis_ticks_late_total{job="periapsis", instance="bad"}
        values: 0+72x20
      - series: periapsis_ticks_total{job="periapsis", instance="good"}
        values: 0+3600x20
      - series: periapsis_ticks_late_total{job="periapsis", instance="good"}
        values: 0+18x20
      - series: periapsis_ticks_total{job="periapsis", instance="empty"}
        values: 0x20
      - series: periapsis_ticks_late_total{job="periapsis", instance="empty"}
        values: 0x20
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 9m
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - labels: '{alertname="PeriapsisLateTicks", instance="bad"}'
            value: 1

  - name: spectators fill a server, and bots do not
    interval: 1m
    input_series:
      - series: periapsis_max_players{job="periapsis", instance="bad"}
        values: 100x20
      - series: periapsis_players{job="periapsis", instance="bad", kind="human"}
        values: 85x20
      - series: periapsis_players{job="periapsis", instance="bad", kind="spectator"}
        values: 10x20
      - series: periapsis_max_players{job="periapsis", instance="good"}
        values: 100x20
      - series: periapsis_players{job="periapsis", instance="good", kind="human"}
        values: 85x20
      - series: periapsis_players{job="periapsis", instance="good", kind="bot"}
        values: 200x20
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 4m
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 6m
        exp_samples:
          - labels: '{alertname="PeriapsisNearlyFull", instance="bad"}'
            value: 1

  - name: a game loop that is 70% busy, but not 50%
    interval: 1m
    input_series:
      - series: periapsis_shard_busy_seconds_total{job="periapsis", instance="bad"}
        values: 0+42x20
      - series: periapsis_shard_busy_seconds_total{job="periapsis", instance="good"}
        values: 0+30x20
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 9m
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 18m
        exp_samples:
          - labels: '{alertname="PeriapsisLittleHeadroom", instance="bad"}'
            value: 1

  - name: one failed room, for a quarter of an hour
    interval: 1m
    input_series:
      - series: periapsis_room_failures_total{job="periapsis", instance="bad"}
        values: 0 0 0 1x30
      - series: periapsis_room_failures_total{job="periapsis", instance="restarted"}
        values: 3 3 0x30
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 2m
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples:
          - labels: '{alertname="PeriapsisRoomFailures", instance="bad"}'
            value: 1
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 20m

  - name: one failed checkpoint, for a quarter of an hour
    interval: 1m
    input_series:
      - series: periapsis_checkpoint_failures_total{job="periapsis", instance="bad"}
        values: 0 0 0 1x30
      - series: periapsis_checkpoint_failures_total{job="periapsis", instance="good"}
        values: 0x30
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 2m
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples:
          - labels: '{alertname="PeriapsisCheckpointFailures", instance="bad"}'
            value: 1
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 20m

  - name: a state folder that goes on failing
    interval: 1m
    input_series:
      - series: periapsis_storage_failing{job="periapsis", instance="bad"}
        values: 0 0 1x10
      - series: periapsis_storage_failing{job="periapsis", instance="good"}
        values: 0 0 1 0x10
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples:
          - labels: '{alertname="PeriapsisStorageFailing", instance="bad"}'
            value: 1

  - name: loss, but not a little, nor one player's
    interval: 1m
    input_series:
      - series: periapsis_inputs_received_total{job="periapsis", instance="bad"}
        values: 0+36000x20
      - series: periapsis_inputs_lost_total{job="periapsis", instance="bad"}
        values: 0+4000x20
      - series: periapsis_inputs_received_total{job="periapsis", instance="good"}
        values: 0+36000x20
      - series: periapsis_inputs_lost_total{job="periapsis", instance="good"}
        values: 0+400x20
      - series: periapsis_inputs_received_total{job="periapsis", instance="alone"}
        values: 0+1800x20
      - series: periapsis_inputs_lost_total{job="periapsis", instance="alone"}
        values: 0+1800x20
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 9m
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 18m
        exp_samples:
          - labels: '{alertname="PeriapsisHighLoss", instance="bad"}'
            value: 1
