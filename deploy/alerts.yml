# Sample alerts for Prometheus. Scrape each process's /metrics as the job "footlight", with
# FOOTLIGHT_METRICS_TOKEN as its bearer token.
groups:
  - name: footlight
    rules:
      - alert: ProcessDown
        expr: up{job="footlight"} == 0
        for: 2m
        annotations:
          summary: A process does not answer. Read its log, and run footlight doctor.

      - alert: CallsFail
        expr: >
          sum(rate(footlight_http_request_seconds_count{status=~"5.."}[5m]))
          / sum(rate(footlight_http_request_seconds_count[5m])) > 0.01
        for: 5m
        annotations:
          summary: More than 1% of calls fail. The log has each fault under its reference.

      - alert: JobsFail
        expr: increase(footlight_job_failures_total[10m]) > 5
        annotations:
          summary: The job "{{ $labels.task }}" keeps failing. Billing, mail or payouts may be late.

      - alert: PaymentNeedsAPerson
        expr: >
          increase(footlight_biller_notices_total{outcome=~"refused|mismatched|unknown_order|unhandled"}[15m]) > 0
        annotations:
          summary: A biller's notice was not booked, so a member may have paid for nothing.

      - alert: ProcessOverloaded
        expr: nodejs_eventloop_lag_p99_seconds{job="footlight"} > 0.25
        for: 5m
        annotations:
          summary: Chat and video are late on this process. Add another.

      - alert: ViewersDropped
        expr: rate(footlight_sockets_cut_total{cause="slow_reader"}[5m]) > 1
        for: 5m
        annotations:
          summary: Sockets cannot keep up. The machine's outgoing link may be full.

      - alert: ValkeyAway
        expr: footlight_valkey_up == 0
        for: 5m
        annotations:
          summary: PostgreSQL is carrying events and rate limits in Valkey's place.

      - alert: MediaNodeLost
        expr: max(footlight_media_nodes{state="lost"}) > 0
        for: 1m
        annotations:
          summary: A media node has stopped reporting. footlight nodes list names it.

      - alert: MediaNodeUnreachable
        expr: rate(footlight_node_call_failures_total[1m]) > 0
        for: 5m
        annotations:
          summary: This process cannot reach a media node. Run footlight doctor on its machine.
