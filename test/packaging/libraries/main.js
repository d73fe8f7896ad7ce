import { MicVAD } from "@ricky0123/vad-web";
import { findSpeech } from "./speech.js";
import { runTasks } from "./tasks.js";

const read = async (name) => (await fetch(`/${name}`)).arrayBuffer();

/** Plays the sound to vad-web as a microphone would, and gives the first frames that it scores. */
async function listen(count) {
  const audioContext = new AudioContext();
  const samples = Float32Array.from(new Int16Array(await read("speech.pcm")), (sample) => sample / 2 ** 15);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: 16000 });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(audioContext, { buffer, loop: true });
  const { stream } = source.connect(new MediaStreamAudioDestinationNode(audioContext));
  let onFrame = () => {};
  const hear = (length) =>
    new Promise((resolve) => {
      const heard = [];
      onFrame = ({ isSpeech }, frame) =>
        heard.push({ isSpeech, frame: [...frame] }) === length && resolve(heard.slice());
    });
  const vad = await MicVAD.new({
    model: "v5",
    baseAssetPath: "/",
    audioContext,
    getStream: async () => stream,
    pauseStream() {},
    resumeStream: async () => stream,
    onFrameProcessed: (...args) => onFrame(...args),
  });
  // vad-web sends a frame without waiting for the last one's state, so those that come while the first compiles lose theirs.
  await hear(1);
  await new Promise((resolve) => setTimeout(resolve));
  await hear(2);
  await vad.pause();
  const heard = hear(count);
  await vad.start();
  source.start();
  return heard.finally(() => vad.destroy());
}

globalThis.page = { tasks: () => runTasks("/models/"), speech: () => findSpeech(read), listen };
