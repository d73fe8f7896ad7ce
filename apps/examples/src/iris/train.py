"""Trains model.onnx, and writes scikit-learn's own answers for the test.

    pip install scikit-learn skl2onnx
    python train.py

The data are Edgar Anderson's irises, as R. A. Fisher published them in 1936 and scikit-learn ships them.
"""

import json
from pathlib import Path

from skl2onnx import to_onnx
from skl2onnx.common.data_types import FloatTensorType
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

HERE = Path(__file__).resolve().parent

iris = load_iris()
pipeline = make_pipeline(StandardScaler(), LogisticRegression()).fit(iris.data, iris.target_names[iris.target])
model = to_onnx(pipeline, name="iris", initial_types=[("measurements", FloatTensorType([None, 4]))], target_opset=17)
(HERE / "model.onnx").write_bytes(model.SerializeToString())

flowers = [json.loads(line)["measurements"] for line in (HERE / "flowers.jsonl").read_text().splitlines()]
answers = [
    {"label": label, "probabilities": dict(zip(pipeline.classes_, row.round(7)))}
    for label, row in zip(pipeline.predict(flowers), pipeline.predict_proba(flowers))
]
(HERE.parent.parent / "test" / "support" / "iris-answers.json").write_text(json.dumps(answers, indent=2) + "\n")
