apiVersion: apps/v1
kind: Deployment
metadata:
  name: periapsis-gateway
spec:
  replicas: 2
  selector:
    matchLabels:
      app: periapsis-gateway
  template:
    metadata:
      labels:
        app: periapsis-gateway
    spec:
      serviceAccountName: periapsis-gateway
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: gateway
          image: periapsis
          args:
            - --gateway=periapsis
            - --identity-file=/etc/periapsis/identity.toml
            - --log-format=json
            # This counts only people who are looking for a room, since the rest have been redirected.
            - --max-players=3800
          env:
            - name: PERIAPSIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  name: periapsis
                  key: password
                  optional: true
          ports:
            - containerPort: 7777
              protocol: UDP
          # It stays healthy while Kubernetes is down, so that it can go on answering.
          readinessProbe:
            exec:
              command: [periapsis-ctl, health]
            timeoutSeconds: 5
          livenessProbe:
            exec:
              command: [periapsis-ctl, health]
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 250m
              memory: 64Mi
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
---
apiVersion: v1
kind: Service
metadata:
  name: periapsis-gateway
spec:
  type: LoadBalancer
  # The gateway must see each player's own address, for its limits.
  externalTrafficPolicy: Local
  selector:
    app: periapsis-gateway
  ports:
    - port: 7777
      protocol: UDP
