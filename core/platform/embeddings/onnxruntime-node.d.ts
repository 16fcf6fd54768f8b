// Held at 1.17.0, which has no install script and ships no types. Current releases download while installing.
declare module "onnxruntime-node" {
  interface Tensor {
    data: Float32Array;
  }
  export interface Session {
    run(inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
  }
  const onnx: {
    Tensor: new (type: "float32", data: Float32Array, shape: number[]) => Tensor;
    InferenceSession: {
      create(path: string, options: { intraOpNumThreads: number; logSeverityLevel: number }): Promise<Session>;
    };
  };
  export default onnx;
}
