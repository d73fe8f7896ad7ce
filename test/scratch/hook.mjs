import { registerHooks } from "node:module";

registerHooks({
  resolve(s, c, n) {
    console.log(s, "<-", c.parentURL?.split("/").pop());
    return n(s, c);
  },
});
