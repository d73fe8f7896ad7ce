import { fail, quote } from "../../errors/index.ts";
import { type Graph, type Node, nodeLabel, predecessorsOf } from "../../graph/index.ts";
import { transformGraph } from "../../ops/index.ts";
import { describeGiven } from "../../tensor/values/given.ts";
import type { Pass } from "./pass.ts";
import { settingsOf } from "./settings.ts";

function checkDevice(device: unknown, owner: string): string | undefined {
  if (device === undefined || typeof device === "string") return device;
  return fail("InvalidAttributeType", `${owner} is ${describeGiven(device)}, expected a backend's name.`);
}

/** A node's own device, else that of its first placed input, else that of a reader. */
function spreadDevices(graph: Graph): Map<Node, string | undefined> {
  const aliases = settingsOf(graph, "device_map");
  const devices = new Map<Node, string | undefined>();
  for (const node of graph.nodes) {
    const own =
      node.device && checkDevice(aliases.get(node.device) ?? node.device, `${quote(node.device)} in device_map`);
    const inherited = predecessorsOf(node).find((earlier) => devices.get(earlier) !== undefined);
    devices.set(node, own ?? (inherited && devices.get(inherited)));
  }
  for (const node of graph.nodes.toReversed()) {
    for (const earlier of predecessorsOf(node)) devices.set(earlier, devices.get(earlier) ?? devices.get(node));
  }
  return devices;
}

/** It adds no copy nodes, since `composite` moves values between backends by itself. */
export const placeDevice: Pass = {
  name: "PlaceDevice",
  provides: ["device"],
  run(graph) {
    const fallback = checkDevice(graph.attributes.get("default_device"), "default_device");
    const devices = spreadDevices(graph);
    const placed = transformGraph(graph, {
      revise(spec, original, depth) {
        const device = devices.get(original) ?? fallback;
        return depth > 0 || device === spec.device ? undefined : { ...spec, device };
      },
    });
    const entries = placed.nodes.map((node) => [nodeLabel(node), node.device ?? null]);
    return placed.withFindings({ device: Object.fromEntries(entries) });
  },
};
