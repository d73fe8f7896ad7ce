import { fail, throwIfAborted } from "@sardonyx/core/kit";
import type { GPU } from "gpu.js";
import { floatsFor } from "../floats.ts";
import { type TextureSize, textureSizeOf } from "../source/texture-size.ts";
import { addNatives, createKernel, type Device, type GpuJs, type Kernel, type Store, type Upload } from "./device.ts";

const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** In a page, a canvas element has had WebGL2 for years longer than an OffscreenCanvas. */
function newCanvas(): OffscreenCanvas | undefined {
  if (typeof document !== "undefined") return document.createElement("canvas") as unknown as OffscreenCanvas;
  return typeof OffscreenCanvas === "undefined" ? undefined : new OffscreenCanvas(1, 1);
}

/** A device, or why there is none. */
export function openWebGl(gpuJs: GpuJs): Device | string {
  const gl = newCanvas()?.getContext("webgl2", { depth: false, antialias: false, powerPreference: "high-performance" });
  if (!gl) return "there is no WebGL2 here";
  if (!gl.getExtension("EXT_color_buffer_float")) return "this WebGL2 cannot draw to float textures";
  return new WebGlDevice(gpuJs, gl);
}

class WebGlDevice implements Device {
  readonly description: string;
  readonly isHardware: boolean;
  readonly #gl: WebGL2RenderingContext;
  readonly #gpu: GPU;
  readonly #Texture: new (
    settings: object,
  ) => unknown;
  readonly #reader: WebGLFramebuffer;

  constructor(gpuJs: GpuJs, gl: WebGL2RenderingContext) {
    const info = gl.getExtension("WEBGL_debug_renderer_info");
    const renderer: string = gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    this.isHardware = !SOFTWARE_RENDERERS.test(renderer);
    this.description = `the mode "webgl2", on the ${this.isHardware ? "" : "software "}renderer ${renderer}`;
    this.#gl = gl;
    // gpu.js enlarges its canvas to the largest texture. Nothing is drawn there, so it gets one that has no pixels.
    this.#gpu = addNatives(new gpuJs.GPU({ mode: "webgl2", context: gl, canvas: newCanvas() }), "glsl");
    this.#Texture = gpuJs.Texture as never;
    this.#reader = gl.createFramebuffer();
  }

  get isLost(): boolean {
    return this.#gl.isContextLost();
  }

  /** gpu.js would upload an array again at each call, or through a shader of its own. */
  upload(texels: number): Upload {
    const gl = this.#gl;
    const { width, height } = this.#sizeOf(texels);
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    const size = [width, height];
    const settings = { texture, size, output: size, dimensions: [width, height, 1], context: gl, kernel: {} };
    return {
      texels: new this.#Texture({ ...settings, type: "ArrayTexture(4)" }),
      write(floats) {
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.FLOAT, floats);
      },
      dispose: () => gl.deleteTexture(texture),
    };
  }

  kernel(source: string, texels: number, operands: readonly Store[]): Kernel {
    const gl = this.#gl;
    const { width, height } = this.#sizeOf(texels);
    const textures = operands.map((operand) => operand.texels as never);
    const kernel = createKernel(
      this.#gpu,
      source,
      [width, height],
      operands.map(() => "ArrayTexture(4)"),
    );
    // gpu.js binds vertices only as it builds, so destroying one kernel would otherwise leave the others with none.
    const vertices = gl.createVertexArray();
    const dispose = (): void => {
      kernel.destroy();
      gl.deleteVertexArray(vertices);
    };
    try {
      gl.bindVertexArray(vertices);
      kernel.build(...textures);
    } catch (error) {
      dispose();
      throw error;
    }
    return {
      texels: (kernel as unknown as { texture: unknown }).texture,
      run() {
        gl.bindVertexArray(vertices);
        kernel(...textures);
      },
      dispose,
    };
  }

  async idle(signal: AbortSignal | undefined): Promise<void> {
    const gl = this.#gl;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    try {
      while (fence !== null && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) {
        await new Promise((resolve) => setTimeout(resolve));
        throwIfAborted(signal, "The run");
      }
    } finally {
      gl.deleteSync(fence);
    }
  }

  read(store: Store, texels: number): Float32Array {
    const gl = this.#gl;
    const { width, height } = textureSizeOf(texels);
    const { texture } = store.texels as { texture: WebGLTexture };
    const floats = floatsFor(texels);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#reader);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, floats);
    // An attachment would keep the texture's memory after its deletion.
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, null, 0);
    this.#checkErrors();
    return floats;
  }

  /** WebGL throws nothing: a draw that fails leaves old values in its texture. */
  #checkErrors(): void {
    const gl = this.#gl;
    const codes: number[] = [];
    for (let code = gl.getError(); code !== gl.NO_ERROR; code = gl.getError()) codes.push(code);
    if (codes.includes(gl.OUT_OF_MEMORY)) throw new Error("The GPU is out of memory.");
    if (codes.length > 0) throw new Error(`WebGL reported the error 0x${codes[0].toString(16)}.`);
  }

  #sizeOf(texels: number): TextureSize {
    const size = textureSizeOf(texels);
    const most: number = this.#gl.getParameter(this.#gl.MAX_TEXTURE_SIZE);
    if (size.width <= most || this.isLost) return size;
    return fail("LimitExceeded", `it needs a texture ${size.width} texels wide, but this GPU allows ${most}.`);
  }
}
