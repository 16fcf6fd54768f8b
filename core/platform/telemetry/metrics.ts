import { Counter, Histogram } from "prom-client";

// Labels are codes only: no merchant, person or order appears in a metric.

export const jobSeconds = new Histogram({
  name: "qinghe_job_seconds",
  help: "How long jobs ran",
  labelNames: ["kind", "outcome"] as const,
  buckets: [0.01, 0.05, 0.25, 1, 5, 30, 120],
});

export const requestsTotal = new Counter({
  name: "qinghe_requests_total",
  help: "Customers' requests, by how they ended",
  labelNames: ["outcome"] as const,
});

export const modelCallsTotal = new Counter({
  name: "qinghe_model_calls_total",
  help: "Calls to the assistant",
  labelNames: ["assistant", "outcome"] as const,
});
