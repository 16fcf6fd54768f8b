import { isMainThread } from "node:worker_threads";
import { register } from "tsx/esm/api";

// Preloaded, so that a thread started from the sources can read them too.
if (!isMainThread) register();
