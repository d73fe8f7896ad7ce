import { NonRealTimeVAD } from "@ricky0123/vad-web";

/** The start and end of each stretch of speech in 16-bit sound of 16 kHz. `read` gives a file's ArrayBuffer. */
export async function findSpeech(read) {
  const samples = Float32Array.from(new Int16Array(await read("speech.pcm")), (sample) => sample / 2 ** 15);
  const vad = await NonRealTimeVAD.new({ modelURL: "silero_vad_legacy.onnx", modelFetcher: read, redemptionMs: 100 });
  const found = [];
  for await (const { start, end } of vad.run(samples, 16000)) found.push([start, end]);
  return found;
}
