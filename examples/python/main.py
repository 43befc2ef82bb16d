from cdk8s import App, Chart
from cluster_constructs import (
    AutoscalerProvider,
    AwsCredentials,
    AwsNodeGroup,
    CloudControllerManager,
    CloudProvider,
    ClusterAutoscaler,
    Expander,
    PodOptions,
    TargetCluster,
    Toleration,
    Waiver,
)

app = App()
chart = Chart(app, "addons")
cluster = TargetCluster(name="prod", kubernetes_version="1.34")

CloudControllerManager(chart, "ccm", cluster=cluster, cloud_provider=CloudProvider.aws(region="eu-west-1"))

ClusterAutoscaler(
    chart,
    "autoscaler",
    cluster=cluster,
    cloud_provider=AutoscalerProvider.aws(
        region="eu-west-1",
        node_groups=[AwsNodeGroup.from_name(name="workers", min_size=1, max_size=9)],
        credentials=AwsCredentials.web_identity("arn:aws:iam::111122223333:role/autoscaler"),
    ),
    expanders=[Expander.LEAST_WASTE],
    flags={
        "scan-interval": "20s",
        "max-nodes-total": 40,
        "scale-down-gpu-utilization-threshold": 0.25,
        "enforce-node-group-min-size": True,
        "balancing-ignore-label": ["example.com/team", "example.com/rack"],
    },
    pod=PodOptions(
        pod_annotations={"example.com/umask": "0o027"},
        tolerations=[Toleration(key="dedicated", value="addons", effect="NoSchedule")],
        # Kubernetes' own shapes are plain dicts, with its own spelling of the keys.
        resources={"requests": {"cpu": "200m", "memory": "600Mi"}},
        env=[{"name": "POD_IP", "valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}}],
    ),
    version="v1.33.0",
    waivers=[Waiver(rule="version-skew", reason="Held back until the next maintenance window.")],
)

app.synth()
