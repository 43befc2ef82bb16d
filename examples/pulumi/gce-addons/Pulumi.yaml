name: gce-addons
runtime: nodejs
description: A cloud controller manager and an autoscaler on GCE, with a group created in the same stack
