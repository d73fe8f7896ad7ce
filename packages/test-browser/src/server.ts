import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

export interface ServerOptions {
  /** The folder to serve under each path, such as `{ "/": site, "/models/": models }`. */
  readonly folders?: Readonly<Record<string, string>>;
  /** Makes pages cross-origin isolated, which SharedArrayBuffer and so threads need. */
  readonly isolated?: boolean;
  /** More headers for every response, such as a Content-Security-Policy. */
  readonly headers?: Readonly<Record<string, string>>;
}

export interface LocalServer {
  readonly url: string;
  /** The path of every request so far. */
  readonly requests: readonly string[];
  close(): Promise<void>;
}

const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** Serves folders on a free port of the loopback address. */
export async function serve({ folders = {}, isolated, headers }: ServerOptions): Promise<LocalServer> {
  const mounts = Object.entries(folders)
    .sort(([a], [b]) => b.length - a.length)
    .map(([prefix, folder]) => ({ prefix: prefix.replace(/\/?$/, "/"), handle: sirv(folder, { dev: true }) }));
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const path = request.url ?? "/";
    requests.push(path);
    response.setHeaders(new Map(Object.entries({ ...(isolated && ISOLATION), ...headers })));
    const mount = mounts.find(({ prefix }) => path.startsWith(prefix));
    if (mount === undefined) return void response.writeHead(404).end();
    request.url = path.slice(mount.prefix.length - 1);
    mount.handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    requests,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
