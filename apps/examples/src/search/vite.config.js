export default {
  resolve: {
    // The one line that puts transformers.js on Sardonyx.
    alias: { "onnxruntime-web": "sardonyx/onnxruntime" },
    // In this workspace, a library cannot see the linked package from where it lies.
    dedupe: ["sardonyx"],
  },
  worker: { format: "es" },
  // Found only once the worker starts, it would make the dev server reload the page.
  optimizeDeps: { include: ["@huggingface/transformers"] },
};
