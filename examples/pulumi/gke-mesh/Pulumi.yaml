name: gke-mesh
runtime: nodejs
description: A GKE cluster in a fleet, with the managed mesh and a workload that waits for it
