"""Makes the large benchmark models, in ONNX's test layout, under .cache/models.

    pip install -r scripts/requirements.txt
    python scripts/make_large_models.py [name ...]

A model that is there is kept. The expected outputs are native onnxruntime's, with graph optimisation off.
"""

import argparse
import shutil
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import onnxruntime as ort
import timm
import torch
from huggingface_hub import hf_hub_download
from onnx import numpy_helper
from onnxruntime import quantization

CACHE = Path(__file__).resolve().parent.parent / ".cache"
TOKENS = 128

Feeds = dict[str, np.ndarray]


def images(count: int, seed: int) -> torch.Tensor:
    """Noise at several scales, which excites a network more like a photograph than white noise does."""
    generator = torch.Generator().manual_seed(seed)
    octaves = [torch.randn(count, 3, side, side, generator=generator) for side in (4, 14, 56, 224)]
    return sum(torch.nn.functional.interpolate(octave, size=224, mode="bilinear") for octave in octaves) * 0.6


def image_feeds(seed: int = 0) -> Feeds:
    return {"image": images(1, seed).numpy()}


def token_feeds() -> Feeds:
    ids = np.random.default_rng(0).integers(2000, 28000, (1, TOKENS))
    ids[0, 0], ids[0, -1] = 101, 102  # [CLS] and [SEP]
    return {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}


def export_classifier(network: torch.nn.Module, path: Path) -> Feeds:
    names = {"input_names": ["image"], "output_names": ["logits"]}
    with torch.no_grad():
        torch.onnx.export(network.eval(), (images(1, 0),), path, opset_version=17, dynamo=False, **names)
    return image_feeds()


def resnet(name: str, path: Path) -> Feeds:
    return export_classifier(timm.create_model(name, pretrained=True), path)


def mobilenet_v2(path: Path) -> Feeds:
    """Seeded weights. Batch norms get measured statistics: with the default ones the activations fade to zero."""
    torch.manual_seed(0)
    network = timm.create_model("mobilenetv2_100")
    for module in network.modules():
        if isinstance(module, torch.nn.BatchNorm2d):
            module.momentum = 1.0
            torch.nn.init.uniform_(module.weight, 0.5, 1.5)
            torch.nn.init.normal_(module.bias, 0.5, 0.3)
    with torch.no_grad():
        network.train()(images(8, 1))
    return export_classifier(network, path)


def vit_b16(path: Path) -> Feeds:
    from transformers import ViTForImageClassification  # Slow to import, and only this model needs it.

    network = ViTForImageClassification.from_pretrained("google/vit-base-patch16-224", attn_implementation="eager")
    return export_classifier(network, path)


def minilm(path: Path) -> Feeds:
    shutil.copyfile(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"), path)
    return token_feeds()


class Calibration(quantization.CalibrationDataReader):
    def __init__(self) -> None:
        self.batches = (image_feeds(seed) for seed in range(1, 5))

    def get_next(self) -> Feeds | None:
        return next(self.batches, None)


def resnet18_qdq(path: Path) -> Feeds:
    quantization.quantize_static(
        make("resnet18"),
        path,
        Calibration(),
        quant_format=quantization.QuantFormat.QDQ,
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
    )
    return image_feeds()


def minilm_dynamic(path: Path) -> Feeds:
    quantization.quantize_dynamic(make("minilm"), path, weight_type=quantization.QuantType.QInt8)
    return token_feeds()


MODELS = {
    "resnet18": partial(resnet, "resnet18.a1_in1k"),
    "resnet50": partial(resnet, "resnet50.a1_in1k"),
    "mobilenet_v2": mobilenet_v2,
    "minilm": minilm,
    "vit_b16": vit_b16,
    "resnet18_qdq": resnet18_qdq,
    "minilm_dynamic": minilm_dynamic,
}


def with_unsigned_weights(model: onnx.ModelProto) -> onnx.ModelProto:
    """Adds 128 to MatMulInteger's weights and zero points: uint8 x int8 saturates on x86 without VNNI."""
    operands = {name for node in model.graph.node if node.op_type == "MatMulInteger" for name in node.input[1::2]}
    for tensor in model.graph.initializer:
        if tensor.name in operands and tensor.data_type == onnx.TensorProto.INT8:
            shifted = (numpy_helper.to_array(tensor).astype(np.int16) + 128).astype(np.uint8)
            tensor.CopyFrom(numpy_helper.from_array(shifted, tensor.name))
    return model


def write_data_set(path: Path, feeds: Feeds) -> None:
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    session = ort.InferenceSession(with_unsigned_weights(onnx.load(path)).SerializeToString(), options)
    values = {
        "input": [(value.name, feeds[value.name]) for value in session.get_inputs()],
        "output": zip((value.name for value in session.get_outputs()), session.run(None, feeds)),
    }
    folder = path.parent / "test_data_set_0"
    folder.mkdir()
    for kind, pairs in values.items():
        for index, (name, array) in enumerate(pairs):
            onnx.save_tensor(numpy_helper.from_array(array, name), folder / f"{kind}_{index}.pb")


def make(name: str) -> Path:
    """Makes one case, unless it is there, and returns the path of its model."""
    folder = CACHE / "models" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Moved into place when whole, so that an interrupted run leaves no half-made case.
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            path = Path(scratch) / name / "model.onnx"
            path.parent.mkdir()
            write_data_set(path, MODELS[name](path))
            path.parent.rename(folder)
        print(f"made {name}", flush=True)
    return folder / "model.onnx"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="name", help=f"any of {', '.join(MODELS)} (default: all)")
    names = parser.parse_args().names or list(MODELS)
    if unknown := [name for name in names if name not in MODELS]:
        parser.error(f"no model is named {', '.join(unknown)}")
    torch.set_num_threads(1)
    for name in names:
        make(name)
