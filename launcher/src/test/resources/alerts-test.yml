# For promtool: each alert fires for its own trouble, and none for a healthy instance or another program's.
rule_files:
  - ../../main/dist/monitoring/alerts.yml
tests:
  - interval: 1m
    input_series:
      - series: 'up{job="shop", instance="well"}'
        values: 1x20
      - series: 'bobbin_pool_info{job="shop", instance="well", name="orders", status="ACTIVE", settings="a"}'
        values: 1x20
      - series: 'bobbin_edit_refused{job="shop", instance="well", name="orders"}'
        values: 0x20
      - series: 'bobbin_stuck_tasks{job="shop", instance="well", name="orders"}'
        values: 0x20
      - series: 'bobbin_wait_oldest_seconds{job="shop", instance="well", name="orders"}'
        values: 2x20
      - series: 'bobbin_rejected_tasks_total{job="shop", instance="well", name="orders", outcome="ran"}'
        values: 0+60x20
      - series: 'bobbin_rejected_tasks_total{job="shop", instance="well", name="orders", outcome="refused"}'
        values: 3x20
      - series: 'bobbin_evicted_tasks_total{job="shop", instance="well", name="orders"}'
        values: 0x20
      - series: 'bobbin_expired_tasks_total{job="shop", instance="well", name="orders"}'
        values: 0x20
      - series: 'up{job="shop", instance="ill"}'
        values: 1x20
      - series: 'bobbin_pool_info{job="shop", instance="ill", name="orders", status="DEGRADED", settings="b"}'
        values: 1x20
      - series: 'bobbin_edit_refused{job="shop", instance="ill", name="orders"}'
        values: 1x20
      - series: 'bobbin_stuck_tasks{job="shop", instance="ill", name="orders"}'
        values: 1x20
      - series: 'bobbin_wait_oldest_seconds{job="shop", instance="ill", name="orders"}'
        values: 45x20
      - series: 'bobbin_rejected_tasks_total{job="shop", instance="ill", name="orders", outcome="refused"}'
        values: 0+60x20
      - series: 'bobbin_evicted_tasks_total{job="shop", instance="ill", name="orders"}'
        values: 0x20
      - series: 'bobbin_expired_tasks_total{job="shop", instance="ill", name="orders"}'
        values: 0x20
      - series: 'bobbin_pool_info{job="shop", instance="ill", name="mail", status="WAITING"}'
        values: 1x20
      - series: 'up{job="shop", instance="gone"}'
        values: 1 1 0x18
      - series: 'bobbin_pool_info{job="shop", instance="gone", name="orders", status="ACTIVE", settings="a"}'
        values: 1 1 stale
      - series: 'up{job="shop", instance="other"}'
        values: 0x20
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="BobbinEditRefused", instance="ill"}', value: 1}
          - {labels: '{alertname="BobbinPoolNotRunning", instance="ill"}', value: 1}
          - {labels: '{alertname="BobbinPoolDegraded", instance="ill"}', value: 1}
          - {labels: '{alertname="BobbinTasksStuck", instance="ill"}', value: 1}
          - {labels: '{alertname="BobbinTasksWaitLong", instance="ill"}', value: 1}
          - {labels: '{alertname="BobbinTasksTurnedAway", instance="ill"}', value: 1}
          - {labels: '{alertname="BobbinInstanceDown", instance="gone"}', value: 1}
          - {labels: '{alertname="BobbinSettingsDiffer"}', value: 1}
