// Takes items from the queue and stores their results. Start as many as you like, on any machines.
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { Worker } from "bullmq";
import { program } from "commander";
import { loadModel, SardonyxError } from "sardonyx";
import { wholeNumber } from "../arguments.ts";
import { toJson } from "../json.ts";
import { connect, type Item, QUEUE, resultsKey, withRedisOption } from "./queue.ts";

withRedisOption(program)
  .description("Runs a model on the items that `batch` submits.")
  .argument("[model]", "a path or URL", fileURLToPath(new URL("../iris/model.onnx", import.meta.url)))
  .option("--lock <ms>", "how long after a worker's death its item goes to another", wholeNumber(100), 30_000)
  .option("--backend <name>", "the backend to run on", "auto")
  .parse();
const { lock, backend } = program.opts<{ lock: number; backend: string }>();

const redis = await connect(program);
// A run on this thread would keep BullMQ from renewing its lock.
const model = await loadModel(program.processedArgs[0], { backend, worker: true });

/** An item that the model refuses has that for its result. A failure of the backend is worth another try. */
async function resultOf({ inputs }: Item): Promise<object> {
  try {
    return { outputs: await model.infer(inputs) };
  } catch (error) {
    if (!(error instanceof SardonyxError) || error.code === "BackendError") throw error;
    return { error: error.message };
  }
}

const worker = new Worker<Item>(
  QUEUE,
  async ({ data: item }) => {
    console.log(`Running line ${item.line}`);
    // An item runs again if its worker died, perhaps after storing the result. Only the first result is kept.
    await redis.hsetnx(resultsKey(item.batch), `${item.line}`, toJson(await resultOf(item)));
  },
  { connection: redis, lockDuration: lock, stalledInterval: lock, maxStalledCount: 5 },
);
worker.on("error", (error) => console.error(error.message));
worker.on("failed", async (job, error) => {
  if (job === undefined || !(await job.isFailed())) return;
  await redis.hsetnx(resultsKey(job.data.batch), `${job.data.line}`, toJson({ error: error.message }));
});
console.log("Waiting for items");

await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
await worker.close();
await Promise.all([model.dispose(), redis.quit()]);
