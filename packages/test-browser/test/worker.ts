addEventListener("message", ({ data }: MessageEvent<Float32Array>) => postMessage(data.map((value) => 2 * value)));
