import type { Command } from "commander";
import { Redis } from "ioredis";
import type { Feed } from "sardonyx";

export interface Item {
  readonly batch: string;
  readonly line: number;
  readonly inputs: Record<string, Feed>;
}

export const QUEUE = "inference";

/** The Redis hash that holds a batch's results, by line. */
export const resultsKey = (batch: string): string => `results:${batch}`;

export function withRedisOption(command: Command): Command {
  return command.option("--redis <url>", "the Redis server", "redis://127.0.0.1:6379");
}

/** A server that is not there at the start is an error. One that goes away later is waited for. */
export async function connect(command: Command): Promise<Redis> {
  const redis = new Redis(command.opts().redis, { lazyConnect: true, maxRetriesPerRequest: null });
  redis.on("error", (error) => console.error(`Redis: ${error.message}`));
  await redis.connect().catch(() => command.error("Cannot reach Redis. Start redis-server, or give --redis."));
  return redis;
}
