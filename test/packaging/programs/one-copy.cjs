const names = ["sardonyx", "sardonyx/onnxruntime"];

Promise.all(names.map((name) => import(name))).then(([core, ort]) => {
  console.log(core.loadModel === require(names[0]).loadModel && ort.Tensor === require(names[1]).Tensor);
});
