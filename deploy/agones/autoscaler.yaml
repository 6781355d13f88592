apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: periapsis
spec:
  fleetName: periapsis
  policy:
    type: Counter
    counter:
      key: rooms
      # Rooms to spare, to cover the minutes that a new node takes.
      bufferSize: 250
      minCapacity: 500
      # 100 servers. This bounds the bill.
      maxCapacity: 25000
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
