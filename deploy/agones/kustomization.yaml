# A fleet and its gateway: kubectl apply -k deploy/agones. docs/scaling.md has the steps before that.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# Agones must know the namespace: see its Helm value gameservers.namespaces.
namespace: default
resources:
  - fleet.yaml
  - autoscaler.yaml
  - gateway.yaml
  - gateway-rights.yaml
images:
  - name: periapsis
    # Where you pushed the image that deploy/Dockerfile builds.
    newName: registry.example.org/periapsis
    newTag: 0.1.0
