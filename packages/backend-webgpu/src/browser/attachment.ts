import {
  type DType,
  describeValue,
  dtypeInfo,
  elementCount,
  fail,
  type Graph,
  type GraphValue,
  packedByteLength,
  quote,
  quoteAll,
  type Tensor,
} from "@sardonyx/core/kit";
import { GPU_DTYPES } from "../resident-state.ts";
import { copyStorage, FULL_USAGE, faultOf, readBytes, roundUp, USAGE } from "./copy.ts";

export interface Attachment {
  readonly value: GraphValue;
  readonly isInput: boolean;
  readonly dtype: DType;
  readonly dims: readonly number[];
  readonly bytes: number;
  readonly given: GPUBuffer;
}

function checkAttachment(value: GraphValue, restated: GraphValue, isInput: boolean, given: unknown): Attachment {
  const subject = `The device buffer for ${describeValue(value)}`;
  const { dtype } = value;
  if (!(given instanceof GPUBuffer)) return fail("StdError", `${subject} must be a GPUBuffer.`);
  if (dtype === null || !GPU_DTYPES.includes(dtype)) {
    return fail(
      "InvalidDType",
      `${subject} cannot be used: its dtype must be one of ${quoteAll(GPU_DTYPES.map(String))}.`,
    );
  }
  if (restated.dtype !== dtype) {
    fail("InvalidDType", `${subject} cannot be used, as the model is widened. It takes a device with "shader-f16".`);
  }
  const dims = value.dims as readonly number[];
  const bytes = packedByteLength(dtype, elementCount(dims));
  if (bytes === 0) fail("DimensionMismatch", `${subject} cannot be used, as the value is empty.`);
  if (given.size < roundUp(bytes, 4)) {
    fail("DimensionMismatch", `${subject} must have at least ${roundUp(bytes, 4)} bytes, but has ${given.size}.`);
  }
  if (!(given.usage & USAGE.storage)) fail("StdError", `${subject} must have the usage STORAGE.`);
  return { value, isInput, dtype, dims, bytes, given };
}

export function checkAttachments(graph: Graph, restated: Graph, buffers: ReadonlyMap<string, unknown>): Attachment[] {
  const counterparts = [...restated.inputs, ...restated.outputs];
  return [...graph.inputs, ...graph.outputs].flatMap((value, i) => {
    if (!buffers.has(value.name)) return [];
    const isInput = i < graph.inputs.length;
    if (isInput && graph.outputs.includes(value)) {
      fail(
        "StdError",
        `No device buffer can be attached to ${quote(value.name)}, which is both an input and an output.`,
      );
    }
    return checkAttachment(value, counterparts[i], isInput, buffers.get(value.name));
  });
}

/** Copies between an attached buffer and one of ours, in either direction. */
export async function copyAttached(
  device: GPUDevice,
  { value, bytes }: Attachment,
  from: GPUBuffer,
  to: GPUBuffer,
): Promise<void> {
  const fault = await faultOf(device, () => copyStorage(device, from, to, bytes));
  if (fault === null) return;
  const rule = "It must be unmapped, not destroyed, and of the device in resources.device";
  fail("BackendError", `The device buffer for ${quote(value.name)} cannot be used. ${rule}: ${quote(fault.message)}.`);
}

export async function readAttached(device: GPUDevice, attachment: Attachment): Promise<Tensor> {
  const { dtype, dims, bytes, given } = attachment;
  const copy = device.createBuffer({ size: roundUp(bytes, 4), usage: FULL_USAGE });
  try {
    const [, read] = await Promise.all([copyAttached(device, attachment, given, copy), readBytes(device, copy, bytes)]);
    const storage = dtypeInfo[dtype].storage as Float32ArrayConstructor;
    return { dtype, dims, data: new storage(read) };
  } finally {
    copy.destroy();
  }
}

export async function writeAttached(device: GPUDevice, attachment: Attachment, data: ArrayBufferView): Promise<void> {
  const copy = device.createBuffer({ size: roundUp(attachment.bytes, 4), usage: FULL_USAGE, mappedAtCreation: true });
  try {
    new Uint8Array(copy.getMappedRange()).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    copy.unmap();
    await copyAttached(device, attachment, copy, attachment.given);
  } finally {
    copy.destroy();
  }
}
