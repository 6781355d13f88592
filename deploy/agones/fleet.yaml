apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: periapsis
spec:
  # The autoscaler sets the number of servers.
  scheduling: Packed
  strategy:
    type: RollingUpdate
  # An update does not stop a server that has rooms. It gives the server this label, which makes it drain.
  allocationOverflow:
    labels:
      periapsis-drain: "true"
  template:
    spec:
      # One for each shard: shard-0 on 7777, shard-1 on 7778, and so on.
      ports:
        - name: shard-0
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        # How many rooms a server gets. This suits one core and a mix of the games.
        rooms:
          count: 0
          capacity: 250
        # The server sets this capacity to its max_players.
        players:
          count: 0
          capacity: 1024
      lists:
        codes:
          capacity: 1000
      eviction:
        safe: OnUpgrade
      template:
        spec:
          # Longer than the server's drain_s.
          terminationGracePeriodSeconds: 960
          # A Service named periapsis-… would otherwise put PERIAPSIS_… variables in the environment.
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            fsGroup: 10001
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: server
              image: periapsis
              args:
                - --identity-file=/etc/periapsis/identity.toml
                - --log-format=json
              env:
                - name: PERIAPSIS_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      name: periapsis
                      key: password
                      optional: true
              # No CPU limit: a spent quota would stall every room for up to 100 ms.
              resources:
                requests:
                  cpu: "1"
                  memory: 128Mi
                limits:
                  memory: 512Mi
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: identity
                  mountPath: /etc/periapsis
                  readOnly: true
                - name: state
                  mountPath: /var/lib/periapsis
          volumes:
            - name: identity
              secret:
                secretName: periapsis
                defaultMode: 0440
            - name: state
              emptyDir: {}
