// Inference over HTTP. Each model runs in a worker, so the event loop stays free to accept and to refuse requests.
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { program } from "commander";
import Fastify from "fastify";
import { type ErrorCode, type Feed, loadModel, makeModelDataFromONNX, SardonyxError } from "sardonyx";
import { wholeNumber } from "../arguments.ts";
import { toJson } from "../json.ts";
import { Pool, QueueFull } from "./pool.ts";

program
  .description("Serves a model: POST its inputs as JSON to /infer.")
  .argument("[model]", "a path or URL", fileURLToPath(new URL("../iris/model.onnx", import.meta.url)))
  .option("--port <number>", "the port on 127.0.0.1, or 0 for any", wholeNumber(0), 8080)
  .option("--workers <count>", "how many runs go on at once", wholeNumber(1), 2)
  .option("--queue <count>", "how many more requests may wait", wholeNumber(0), 64)
  .option("--timeout <ms>", "the longest that one run may take", wholeNumber(1), 10_000)
  .option("--backend <name>", "the backend to run on", "auto")
  .parse();
const options = program.opts<{ port: number; workers: number; queue: number; timeout: number; backend: string }>();

const STATUSES: Partial<Record<ErrorCode, number>> = {
  VariableNotFound: 400,
  InvalidDType: 400,
  DimensionMismatch: 400,
  IndexOutOfRange: 400,
  LimitExceeded: 413,
  Aborted: 504,
};

const data = await makeModelDataFromONNX(program.processedArgs[0]);
const models = await Promise.all(
  Array.from({ length: options.workers }, () => loadModel(data, { backend: options.backend, worker: true })),
);
const pool = new Pool(models, options.queue);

const server = Fastify({ bodyLimit: 2 ** 24 });
server.get("/health", () => pool.load);
server.post<{ Body: Record<string, Feed> }>(
  "/infer",
  { schema: { body: { type: "object" } } },
  async ({ body }, reply) => {
    try {
      const outputs = await pool.use((model) => model.infer(body, { signal: AbortSignal.timeout(options.timeout) }));
      return reply.type("application/json").send(toJson(outputs));
    } catch (error) {
      if (error instanceof QueueFull) return reply.code(503).header("retry-after", 1).send({ message: error.message });
      if (!(error instanceof SardonyxError)) throw error;
      return reply.code(STATUSES[error.code] ?? 500).send({ code: error.code, message: error.message });
    }
  },
);
console.log(`Listening on ${await server.listen({ host: "127.0.0.1", port: options.port })}`);

await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
console.log("Finishing the requests in hand");
// Closing waits for every connection, so none may be kept alive after its answer.
server.server.keepAliveTimeout = 1;
await server.close();
await Promise.all(models.map((model) => model.dispose()));
