# All that the gateway may do. The servers' own containers have no token.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: periapsis-gateway
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: periapsis-gateway
rules:
  - apiGroups: [agones.dev]
    resources: [gameservers]
    verbs: [list]
  - apiGroups: [allocation.agones.dev]
    resources: [gameserverallocations]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: periapsis-gateway
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: periapsis-gateway
subjects:
  - kind: ServiceAccount
    name: periapsis-gateway
