import { listBackends } from "@sardonyx/core";
import type { Verb } from "../verb.ts";

export const backends: Verb<object> = {
  name: "backends",
  summary: "list the backends, and what to install for those that are missing",
  examples: ["backends"],
  declare: () => {},
  async run(_args, _options, terminal) {
    terminal.progress("Looking for backends");
    const statuses = await listBackends();
    return {
      json: { backends: statuses },
      show: (page) =>
        page.table(
          statuses.map(({ name, available, reason = "" }) => [
            name,
            available ? { text: "available", tone: "green" } : { text: "missing", tone: "yellow" },
            reason.split("\n")[0],
          ]),
        ),
    };
  },
};
