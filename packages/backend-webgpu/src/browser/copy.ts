/** GPUBufferUsage, which is not defined where there is no WebGPU. */
export const USAGE = { mapRead: 0x1, copySource: 0x4, copyDestination: 0x8, storage: 0x80 } as const;
export const FULL_USAGE: number = USAGE.storage | USAGE.copySource | USAGE.copyDestination;
const MAP_READ = 0x1;

const WORKGROUP_SIZE = 64;
const MOST_WORKGROUPS = 4096;

const COPY_SHADER = `
@group(0) @binding(0) var<storage, read> source: array<u32>;
@group(0) @binding(1) var<storage, read_write> destination: array<u32>;

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < arrayLength(&source); i += groups.x * ${WORKGROUP_SIZE}) {
    destination[i] = source[i];
  }
}`;

const pipelines = new WeakMap<GPUDevice, GPUComputePipeline>();

export function roundUp(bytes: number, multiple: number): number {
  return Math.ceil(bytes / multiple) * multiple;
}

/** Copies with a shader, so that the buffers need no usage but STORAGE. */
export function copyStorage(device: GPUDevice, source: GPUBuffer, destination: GPUBuffer, bytes: number): void {
  const pipeline =
    pipelines.get(device) ??
    device.createComputePipeline({
      layout: "auto",
      compute: { module: device.createShaderModule({ code: COPY_SHADER }) },
    });
  pipelines.set(device, pipeline);
  const size = roundUp(bytes, 4);
  const entries = [source, destination].map((buffer, binding) => ({ binding, resource: { buffer, size } }));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(Math.min(Math.ceil(size / 4 / WORKGROUP_SIZE), MOST_WORKGROUPS));
  pass.end();
  device.queue.submit([encoder.finish()]);
}

export async function readBytes(device: GPUDevice, source: GPUBuffer, bytes: number): Promise<ArrayBuffer> {
  const size = roundUp(bytes, 4);
  const staging = device.createBuffer({ size, usage: USAGE.mapRead | USAGE.copyDestination });
  try {
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(source, 0, staging, 0, size);
    device.queue.submit([encoder.finish()]);
    await staging.mapAsync(MAP_READ);
    return staging.getMappedRange().slice(0, bytes);
  } finally {
    staging.destroy();
  }
}

/** What the device found wrong with the commands that `issue` gave it before returning, if anything. */
export function faultOf(device: GPUDevice, issue: () => void): Promise<GPUError | null> {
  device.pushErrorScope("validation");
  issue();
  return device.popErrorScope();
}
