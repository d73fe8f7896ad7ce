// Plain transformers.js. Only vite.config.js knows of Sardonyx.
import { dot, env, type FeatureExtractionPipeline, pipeline } from "@huggingface/transformers";
import type { News, Search } from "./messages.ts";

const MODEL = "Xenova/all-MiniLM-L6-v2";

const tell = (news: News): void => postMessage(news);

let extractor: FeatureExtractionPipeline | undefined;
/** The embeddings of the last search's passages. */
let known = new Map<string, number[]>();

function load(hub: string | null): Promise<FeatureExtractionPipeline> {
  if (hub !== null) env.remoteHost = hub;
  return pipeline("feature-extraction", MODEL, {
    dtype: "q8",
    progress_callback(event) {
      if (event.status === "progress_total") tell({ loaded: event.loaded, total: event.total });
    },
  });
}

async function search({ hub, query, passages }: Search): Promise<News> {
  extractor ??= await load(hub);
  const extract = extractor;
  const embed = async (text: string): Promise<number[]> =>
    known.get(text) ?? (await extract(text, { pooling: "mean", normalize: true })).tolist()[0];
  const start = performance.now();
  const vectors = new Map<string, number[]>();
  for (const text of passages) vectors.set(text, await embed(text));
  known = vectors;
  const wanted = await embed(query);
  const matches = Array.from(vectors, ([text, vector]) => ({ text, score: dot(wanted, vector) }));
  return { matches: matches.sort((a, b) => b.score - a.score), milliseconds: performance.now() - start };
}

addEventListener("message", ({ data }) => search(data).then(tell, (error) => tell({ error: String(error) })));
