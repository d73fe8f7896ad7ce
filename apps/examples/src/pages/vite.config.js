export default {
  worker: { format: "es" },
  build: { target: "esnext", rolldownOptions: { input: ["index.html", "inspect.html"] } },
};
