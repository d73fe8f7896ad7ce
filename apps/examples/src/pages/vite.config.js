export default {
  // The build then works from any folder of any static host.
  base: "./",
  worker: { format: "es" },
  // Vite does not look inside workers, and would reload the page on meeting each of these.
  optimizeDeps: { include: ["@viz-js/viz", "comlink", "file-selector"] },
  build: { target: "esnext", rolldownOptions: { input: ["index.html", "inspect.html"] } },
};
