# Prometheus alert rules for Bobbin's pools. The label "name" is the pool's name.
groups:
  - name: bobbin
    rules:
      - alert: BobbinEditRefused
        expr: bobbin_edit_refused == 1
        for: 15s
        labels:
          severity: warning
        annotations:
          summary: Pool {{ $labels.name }} on {{ $labels.instance }} refused an edit
          description: It runs on its old settings, and may not start after a restart. pool:show gives the cause.

      - alert: BobbinPoolNotRunning
        expr: bobbin_pool_info{status=~"INVALID|WAITING"}
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Pool {{ $labels.name }} on {{ $labels.instance }} is {{ $labels.status }}
          description: Its settings are wrong, or a part that they name is missing. pool:list gives the cause.

      - alert: BobbinPoolDegraded
        expr: bobbin_pool_info{status="DEGRADED"}
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Pool {{ $labels.name }} on {{ $labels.instance }} runs on a stand-in
          description: One of its parts has left or failed. pool:show says which.

      - alert: BobbinSettingsDiffer
        expr: count by (job, name) (count by (job, name, settings) (bobbin_pool_info)) > 1
        for: 15m
        labels:
          severity: info
        annotations:
          summary: Pool {{ $labels.name }} has {{ $value }} different sets of settings in job {{ $labels.job }}
          description: A roll-out has not reached every instance, or their defaults differ with their processors.

      - alert: BobbinTasksStuck
        expr: bobbin_stuck_tasks > 0
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: Pool {{ $labels.name }} on {{ $labels.instance }} has {{ $value }} stuck tasks
          description: They have run for longer than stuckAfter. pool:stuck shows their stacks.

      - alert: BobbinTasksWaitLong
        expr: bobbin_wait_oldest_seconds > 30
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: A task of pool {{ $labels.name }} on {{ $labels.instance }} has waited {{ $value | humanizeDuration }}
          description: The pool does not keep up. pool:advise says what holds it back.

      - alert: BobbinTasksTurnedAway
        expr: >-
          sum without (outcome) (rate(bobbin_rejected_tasks_total{outcome=~"refused|dropped"}[2m]))
          + rate(bobbin_evicted_tasks_total[2m]) + rate(bobbin_expired_tasks_total[2m]) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Pool {{ $labels.name }} on {{ $labels.instance }} refuses or drops {{ $value | humanize }} tasks a second
          description: The pool is full, or its tasks wait for longer than queueTimeout. pool:advise says what to change.

      - alert: BobbinInstanceDown
        expr: up == 0 and on (job, instance) last_over_time(bobbin_pool_info[1d])
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} had pools, and cannot be scraped"
          description: It has stopped or is frozen, or its password has changed. No other alert can fire for it.
