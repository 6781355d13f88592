global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The alerts select on this job's name.
  - job_name: periapsis
    static_configs:
      # The server's `admin` setting.
      - targets: ["127.0.0.1:9777"]
