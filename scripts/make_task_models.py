"""Makes the models of the `tasks` and `transformers` benchmarks, each in a folder of its own with the inputs that it is given.

    pip install -r scripts/requirements.txt
    python scripts/make_task_models.py <folder> [name ...]

A model that is there is kept.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import onnxruntime as ort
from huggingface_hub import hf_hub_download

CHAT = "HuggingFaceTB/SmolLM2-135M-Instruct"
WHISPER = "openai/whisper-tiny"
PIPER = ("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx")
KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
MINILM = "Xenova/all-MiniLM-L6-v2"

FIRST_PROMPT_TOKENS = 51
QUESTIONS = [
    "Tell me a long story about a lighthouse keeper who finds a letter in a bottle on the shore one cold morning, "
    "and who sets out across the sea to find the person who wrote it.",
    "What happens next? Describe the storm that comes on the third night, and how the keeper keeps the boat afloat.",
    "Now explain how a lighthouse lens gathers light into a beam.",
    "List the things that a sailor should pack for a month at sea, and say for each of them why it is needed, how "
    "much of it to take, and where in a small boat it is best kept.",
    "Write the letter itself.",
    "Why are there two tides a day, when the moon passes overhead only once? Answer as you would to a child.",
    "Describe the harbour where the voyage ends, with its market, its people and its weather.",
    "Tell the whole story again from the beginning, but this time as the writer of the letter would tell it.",
]
SENTENCES = [
    "The morning train was late again, so we walked to town.",
    "Please close the window before you leave.",
    "A small boat drifted slowly past the old stone lighthouse.",
    "She counted the coins twice.",
    "Nobody had expected snow so early in the year, least of all the farmers.",
    "Turn left at the bridge and follow the river.",
    "The library opens at nine on weekdays and at ten on Sundays.",
    "Fresh bread smells best in winter.",
]

# Writes a model into a folder, given a way to get another task's folder, and returns what goes in inputs.json.
Need = Callable[[str], Path]
Maker = Callable[[Path, Need], dict]


def export(model: str, task: str, folder: Path, files: dict[str, str]) -> None:
    from optimum.exporters.onnx import main_export

    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        main_export(model, scratch, task=task, do_validation=False)
        for exported, kept in files.items():
            (Path(scratch) / exported).rename(folder / kept)


def chat_inputs() -> dict:
    """The token ids that each turn adds. The first question is cut so that its turn has a round, known length."""
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(CHAT)
    encode = partial(tokenizer.encode, add_special_tokens=False)
    system = encode("<|im_start|>system\nYou are a helpful assistant.")
    before, after = encode("<|im_end|>\n<|im_start|>user\n"), encode("<|im_end|>\n<|im_start|>assistant\n")
    first, *later = map(encode, QUESTIONS)
    opening = (system + before + first)[: FIRST_PROMPT_TOKENS - len(after)] + after
    assert len(opening) == FIRST_PROMPT_TOKENS
    return {"turns": [opening, *(before + question + after for question in later)]}


def chat_fp32(folder: Path, need: Need) -> dict:
    export(CHAT, "text-generation-with-past", folder, {"model.onnx": "model.onnx"})
    return chat_inputs()


def chat_q4(folder: Path, need: Need) -> dict:
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    quantizer = MatMulNBitsQuantizer(onnx.load(need("chat-fp32") / "model.onnx"), block_size=32, is_symmetric=True)
    quantizer.process()
    quantizer.model.save_model_to_file(str(folder / "model.onnx"))
    return chat_inputs()


def chat_int8(folder: Path, need: Need) -> dict:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    quantize_dynamic(need("chat-fp32") / "model.onnx", folder / "model.onnx", weight_type=QuantType.QInt8)
    return chat_inputs()


def chat_int4(folder: Path, need: Need) -> dict:
    from huggingface_hub import snapshot_download

    source = snapshot_download(CHAT, allow_patterns=["config.json", "*_config.json", "tokenizer.json", "*.safetensors"])
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        builder = [sys.executable, "-m", "onnxruntime_genai.models.builder", "-p", "int4", "-e", "cpu"]
        paths = ["-i", source, "-o", scratch, "-c", f"{scratch}/cache"]
        subprocess.run([*builder, *paths, "--extra_options", "hf_token=false"], check=True)
        for file in Path(scratch).glob("model.onnx*"):
            file.rename(folder / file.name)
    return chat_inputs()


def phonemes() -> list[str]:
    import espeakng_loader
    from phonemizer.backend import EspeakBackend
    from phonemizer.backend.espeak.wrapper import EspeakWrapper

    EspeakWrapper.set_library(espeakng_loader.get_library_path())
    EspeakWrapper.set_data_path(espeakng_loader.get_data_path())
    return EspeakBackend("en-us", preserve_punctuation=True, with_stress=True).phonemize(SENTENCES, strip=True)


def download_json(repository: str, file: str) -> dict:
    return json.loads(Path(hf_hub_download(repository, file)).read_text(encoding="utf-8"))


def piper(folder: Path, need: Need) -> dict:
    repository, file = PIPER
    shutil.copyfile(hf_hub_download(repository, file), folder / "model.onnx")
    config = download_json(repository, f"{file}.json")
    ids = config["phoneme_id_map"]
    # Piper puts a pad after the start mark and after every phoneme.
    spell = lambda text: [each for symbol in f"^{text}" for each in ids[symbol] + ids["_"]] + ids["$"]
    return {"sampleRate": config["audio"]["sample_rate"], "sentences": [spell(text) for text in phonemes()]}


def kokoro_voice(folder: Path) -> np.ndarray:
    """A style for each length of sentence, from the package of the model's publishers."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        subprocess.run([shutil.which("npm"), "pack", "--silent", "kokoro-js@1.2.1"], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            return np.frombuffer(package.extractfile("package/voices/af_heart.bin").read(), "<f4").reshape(-1, 256)


def kokoro(folder: Path, need: Need) -> dict:
    shutil.copyfile(hf_hub_download(KOKORO, "onnx/model.onnx"), folder / "model.onnx")
    ids = download_json(KOKORO, "tokenizer.json")["model"]["vocab"]
    sentences = [[0, *(ids[symbol] for symbol in text), 0] for text in phonemes()]
    voice = kokoro_voice(folder)
    styles = [voice[len(sentence) - 2].tolist() for sentence in sentences]
    return {"sampleRate": 24000, "sentences": sentences, "styles": styles}


def spoken_sentences(need: Need, rate: int) -> list[np.ndarray]:
    """Piper reading the sentences."""
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1
    voice = ort.InferenceSession(need("piper") / "model.onnx", options)
    spoken = json.loads((need("piper") / "inputs.json").read_text())
    sounds = []
    for ids in spoken["sentences"]:
        feeds = {"input": np.array([ids]), "input_lengths": np.array([len(ids)]), "scales": np.float32([0, 1, 0])}
        sound = voice.run(None, feeds)[0].ravel()
        sounds.append(np.fft.irfft(np.fft.rfft(sound), round(len(sound) * rate / spoken["sampleRate"])))
    return sounds


def whisper(folder: Path, need: Need) -> dict:
    """What it hears is Piper reading the sentences, as log-mel features."""
    from transformers import WhisperProcessor

    files = {"encoder_model.onnx": "encoder.onnx", "decoder_model_merged.onnx": "decoder.onnx"}
    export(WHISPER, "automatic-speech-recognition-with-past", folder, files)
    processor = WhisperProcessor.from_pretrained(WHISPER)
    rate = processor.feature_extractor.sampling_rate
    clips = []
    for index, sound in enumerate(spoken_sentences(need, rate)):
        features = processor.feature_extractor(sound, sampling_rate=rate).input_features[0]
        clips.append(f"clip{index}.bin")
        features.astype("<f4").tofile(folder / clips[-1])
    token = processor.tokenizer.convert_tokens_to_ids
    start = token(["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"])
    return {"clips": clips, "dims": [1, *features.shape], "start": start, "end": token("<|endoftext|>")}


def detr(folder: Path, need: Need) -> dict:
    export("facebook/detr-resnet-50", "object-detection", folder, {"model.onnx": "model.onnx"})
    return {}


def word_pieces() -> dict:
    """A text without its marks of start and end, from which the benchmark cuts sentences of any length."""
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
    text = tokenizer.encode(" ".join(QUESTIONS + SENTENCES), add_special_tokens=False)
    return {"text": text, "start": tokenizer.cls_token_id, "end": tokenizer.sep_token_id}


def embeddings(file: str, folder: Path, need: Need) -> dict:
    shutil.copyfile(hf_hub_download(MINILM, file), folder / "model.onnx")
    return word_pieces()


def bert(folder: Path, need: Need) -> dict:
    """Seeded weights. It is so small that a compilation costs as much as hundreds of runs."""
    import torch
    from transformers import BertConfig, BertModel

    torch.manual_seed(0)
    config = BertConfig(hidden_size=128, num_hidden_layers=2, num_attention_heads=2, intermediate_size=512)
    with tempfile.TemporaryDirectory(dir=folder) as source:
        BertModel(config).save_pretrained(source)
        export(source, "feature-extraction", folder, {"model.onnx": "model.onnx"})
    return word_pieces()


def for_transformers_js(folder: Path, need: Need) -> dict:
    """The other tasks' models, linked into the folders that transformers.js expects, beside their settings."""
    text = ["config.json", "tokenizer.json", "tokenizer_config.json"]
    settings = {
        "embeddings": (MINILM, text),
        "chat": (CHAT, [*text, "generation_config.json"]),
        "whisper": (WHISPER, [*text, "generation_config.json", "preprocessor_config.json"]),
        "detr": ("facebook/detr-resnet-50", ["config.json", "preprocessor_config.json"]),
    }
    for name, (repository, files) in settings.items():
        (folder / name / "onnx").mkdir(parents=True)
        for file in files:
            shutil.copyfile(hf_hub_download(repository, file), folder / name / file)
    for name, file, task, source in [
        ("embeddings", "model", "embeddings", "model"),
        ("embeddings", "model_quantized", "embeddings-int8", "model"),
        ("chat", "model", "chat-fp32", "model"),
        ("chat", "model_quantized", "chat-int8", "model"),
        ("chat", "model_q4", "chat-q4", "model"),
        ("whisper", "encoder_model", "whisper", "encoder"),
        ("whisper", "decoder_model_merged", "whisper", "decoder"),
        ("detr", "model", "detr", "model"),
    ]:
        (folder / name / "onnx" / f"{file}.onnx").hardlink_to(need(task) / f"{source}.onnx")
    sound = np.concatenate(spoken_sentences(need, 16000)[:3]).round(4).tolist()
    return {"sentences": SENTENCES + QUESTIONS, "question": QUESTIONS[0], "sound": sound}


MODELS: dict[str, Maker] = {
    "chat-fp32": chat_fp32,
    "chat-q4": chat_q4,
    "chat-int8": chat_int8,
    "chat-int4": chat_int4,
    "embeddings": partial(embeddings, "onnx/model.onnx"),
    "embeddings-int8": partial(embeddings, "onnx/model_quantized.onnx"),
    "bert": bert,
    "piper": piper,
    "kokoro": kokoro,
    "whisper": whisper,
    "detr": detr,
    "transformers": for_transformers_js,
}


def make(root: Path, name: str) -> Path:
    """Makes one task's folder, unless it is there, and returns its path."""
    folder = root / name
    if not folder.exists():
        root.mkdir(parents=True, exist_ok=True)
        # Moved into place when whole, so that an interrupted run leaves no half-made task.
        with tempfile.TemporaryDirectory(dir=root) as scratch:
            made = Path(scratch) / name
            made.mkdir()
            (made / "inputs.json").write_text(json.dumps(MODELS[name](made, partial(make, root))))
            made.rename(folder)
        print(f"made {name}", flush=True)
    return folder


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where to put the models")
    parser.add_argument("names", nargs="*", metavar="name", help=f"any of {', '.join(MODELS)} (default: all)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in MODELS]:
        parser.error(f"no model is named {', '.join(unknown)}")
    for name in arguments.names or MODELS:
        make(arguments.folder.resolve(), name)
