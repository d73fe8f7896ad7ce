import { readFile } from "node:fs/promises";
import { resolve } from "node:path";

const read = async (name) => Uint8Array.from(await readFile(`public/${name}`)).buffer;

const PROGRAMS = {
  tasks: async () => (await import("./tasks.js")).runTasks(resolve("public/models")),
  speech: async () => (await import("./speech.js")).findSpeech(read),
  async voice() {
    const { KokoroTTS } = await import("kokoro-js");
    const voice = await KokoroTTS.from_pretrained(resolve("public/models/voice"));
    return [...(await voice.generate("Snow falls on the river.")).audio];
  },
  /** Scores the frames that a page has heard. */
  async frames() {
    const { Silero } = await import("@ricky0123/vad-web/dist/models/index.js");
    const model = await Silero.new(await import("onnxruntime-web"), () => read("silero_vad_v5.onnx"));
    const scores = [];
    for (const frame of JSON.parse(await readFile("frames.json", "utf8")))
      scores.push((await model.process(Float32Array.from(frame))).isSpeech);
    return scores;
  },
};

const result = await PROGRAMS[process.argv[2]]();
const engines = process.report.getReport().sharedObjects.filter((path) => path.includes("onnxruntime"));
console.log(JSON.stringify({ result, hasNativeEngine: engines.length > 0 }));
