import { type Helper, Replies, type Script } from "./helper.ts";

export const coreCount = (): number => navigator.hardwareConcurrency;

export function spawn(script: Script): Helper {
  const url = URL.createObjectURL(new Blob([script("self")], { type: "text/javascript" }));
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  const replies = new Replies();
  worker.onmessage = () => replies.receive();
  worker.onerror = (event) => {
    event.preventDefault();
    replies.fail(new Error(event.message ?? "the page's content security policy must allow workers from blob:"));
  };
  return {
    ask(letter) {
      worker.postMessage(letter);
      return replies.next();
    },
    stop: () => worker.terminate(),
  };
}
