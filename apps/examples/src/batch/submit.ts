// Submits each line of a file as an item, waits for the workers, and prints one result for each, in order.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Queue } from "bullmq";
import { program } from "commander";
import { connect, type Item, QUEUE, resultsKey, withRedisOption } from "./queue.ts";

withRedisOption(program)
  .description("Runs a batch on the workers that `batch-worker` starts.")
  .argument(
    "[items]",
    "JSON Lines, each a model's inputs",
    fileURLToPath(new URL("../iris/flowers.jsonl", import.meta.url)),
  )
  .parse();

const batch = randomUUID();
const lines = new TextDecoder().decode(await readFile(program.processedArgs[0])).split("\n");
const items = lines.flatMap((text, i): Item[] => {
  try {
    return text.trim() === "" ? [] : [{ batch, line: i + 1, inputs: JSON.parse(text) }];
  } catch (error) {
    return program.error(`Line ${i + 1} is not JSON: ${(error as Error).message}`);
  }
});

const redis = await connect(program);
const queue = new Queue<Item>(QUEUE, { connection: redis, defaultJobOptions: { attempts: 3, removeOnComplete: true } });
await queue.addBulk(items.map((data) => ({ name: "infer", data })));
console.error(`Submitted ${items.length} items`);

while ((await redis.hlen(resultsKey(batch))) < items.length) await setTimeout(100);
const results = await redis.hgetall(resultsKey(batch));
for (const { line } of items) console.log(JSON.stringify({ line, ...JSON.parse(results[line]) }));

await redis.expire(resultsKey(batch), 3600);
await queue.close();
await redis.quit();
