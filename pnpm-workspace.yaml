packages:
  - packages/*
  - apps/*
  - test

# No install script may run: several of them download binaries.
allowBuilds:
  "@tensorflow/tfjs-node": false
  core-js: false
  esbuild: false
  gl: false
  koffi: false
  msgpackr-extract: false
  onnxruntime-node: false
  protobufjs: false
  sharp: false
  webgpu: false

# The engines are optional peers of the root package, which must install without them.
autoInstallPeers: false
# In this checkout, dist/ finds the engines that the backends' packages bring.
publicHoistPattern:
  - "@tensorflow/*"
  - gpu.js
  - onnxruntime-node
  - onnxruntime-web
confirmModulesPurge: false

# One copy of each engine is enough, and lets the benchmarks compare like with like.
overrides:
  "@huggingface/transformers>onnxruntime-node": 1.31.1
  "@huggingface/transformers>onnxruntime-web": 1.31.1
