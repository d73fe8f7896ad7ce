"""Writes src/ops/signatures.generated.ts from the schemas of onnx 1.24 and onnxruntime.

    pip install onnx==1.24.0 onnxruntime && python packages/core/scripts/generate_signatures.py
"""

import json
from collections import defaultdict
from pathlib import Path

import numpy
import onnx
from onnxruntime.capi.onnxruntime_pybind11_state import get_all_operator_schema

# Operators that left the standard, or that onnxruntime adds to its domain, and that real files hold.
EXPERIMENTAL = """Affine Crop DynamicSlice GivenTensorFill ImageScaler ParametricSoftplus Scale ScaledTanh
    SimplifiedLayerNormalization""".split()
# Standard operators that onnxruntime also accepts in opsets before they were standardised.
EARLY = ["LayerNormalization", "MeanVarianceNormalization", "ThresholdedRelu"]
MICROSOFT = """Attention BiasAdd BiasGelu BiasSplitGelu CDist DequantizeLinear DynamicQuantizeLSTM DynamicQuantizeMatMul
    EmbedLayerNormalization FastGelu FusedConv FusedGemm FusedMatMul GatherBlockQuantized Gelu GroupQueryAttention
    MatMulIntegerToFloat MatMulNBits MultiHeadAttention MurmurHash3
    QAttention QEmbedLayerNormalization QGemm QLinearAdd
    QLinearAveragePool QLinearConcat QLinearGlobalAveragePool QLinearLeakyRelu QLinearMul QLinearSigmoid
    QLinearSoftmax QLinearWhere QuantizeLinear QuickGelu RotaryEmbedding SkipLayerNormalization
    SkipSimplifiedLayerNormalization Tokenizer""".split()
ATTRIBUTE_TYPES = {"TYPE_PROTO": "type", "SPARSE_TENSOR": "tensor"}
DTYPES = {"float": "float32", "double": "float64"}


def default_of(attribute):
    proto = onnx.AttributeProto.FromString(attribute._default_value)
    if proto.type == onnx.AttributeProto.UNDEFINED:
        return None
    return plain(onnx.helper.get_attribute_value(proto))


def plain(value):
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, float):
        return float(str(numpy.float32(value)))
    return value.decode() if isinstance(value, bytes) else value


def attribute_row(attribute):
    kind = ATTRIBUTE_TYPES.get(attribute.type.name, attribute.type.name.lower())
    default = default_of(attribute)
    if attribute.required:
        return [kind + "!"]
    return [kind] if default is None else [kind, default]


def type_of(parameter):
    return parameter.type_str if hasattr(parameter, "type_str") else parameter.typeStr


def parameter_row(parameter, minimum_met):
    homogeneous = parameter.is_homogeneous if hasattr(parameter, "is_homogeneous") else parameter.isHomogeneous
    suffix = {"Single": "", "Optional": "?", "Variadic": "*" if minimum_met else "+"}[parameter.option.name]
    mixed = parameter.option.name == "Variadic" and not homogeneous
    name = parameter.name.replace(" ", "_")
    return f"{name}{suffix}:{'' if mixed else tensor_dtype(type_of(parameter)) or type_of(parameter)}"


def parameter_rows(parameters, minimum):
    return " ".join(parameter_row(parameter, minimum <= i) for i, parameter in enumerate(parameters))


def tensor_dtype(type_name):
    if not type_name.startswith("tensor("):
        return None
    return DTYPES.get(type_name[7:-1], type_name[7:-1])


def selected_schemas():
    yield from onnx.defs.get_all_schemas_with_history()
    for schema in get_all_operator_schema():
        if schema.domain == "" and schema.name in EXPERIMENTAL + EARLY and schema.since_version == 1:
            yield schema
        elif schema.domain == "com.microsoft" and schema.name in MICROSOFT:
            yield schema


def operator_row(schemas):
    schemas.sort(key=lambda schema: schema.since_version)
    forms, dtypes = [], defaultdict(set)
    for schema in schemas:
        attributes = {name: attribute_row(attribute) for name, attribute in sorted(schema.attributes.items())}
        form = [parameter_rows(schema.inputs, schema.min_input), parameter_rows(schema.outputs, schema.min_output), attributes]
        if not forms or forms[-1][1:] != form:
            forms.append([schema.since_version, *form])
        for constraint in schema.type_constraints:
            allowed = (tensor_dtype(name) or "other" for name in constraint.allowed_type_strs)
            dtypes[constraint.type_param_str].update(name for name in allowed if not name.startswith("complex"))
    return [schema.since_version for schema in schemas], dtypes, forms


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def main():
    domains = defaultdict(lambda: defaultdict(list))
    for schema in selected_schemas():
        domains[schema.domain][schema.name].append(schema)
    dtype_sets, lines = [], []
    for domain, operators in sorted(domains.items()):
        lines.append(f"  {compact(domain)}: {{")
        for name, schemas in sorted(operators.items()):
            versions, dtypes, forms = operator_row(schemas)
            sets = {parameter: " ".join(sorted(allowed)) for parameter, allowed in sorted(dtypes.items())}
            dtype_sets.extend(allowed for allowed in dict.fromkeys(sets.values()) if allowed not in dtype_sets)
            indices = {parameter: dtype_sets.index(allowed) for parameter, allowed in sets.items()}
            lines.append(f"    {name}: {compact([versions, indices, forms])},")
        lines.append("  },")
    text = [
        "// Generated by scripts/generate_signatures.py from the operator schemas of ONNX and onnxruntime. Do not edit.",
        'import type { SignatureRow } from "./signature.ts";',
        "",
        "export const dtypeSets: readonly string[] = [",
        *(f"  {compact(allowed)}," for allowed in dtype_sets),
        "];",
        "",
        "export const signatureRows: Readonly<Record<string, Readonly<Record<string, SignatureRow>>>> = {",
        *lines,
        "};",
        "",
    ]
    (Path(__file__).parent.parent / "src/ops/signatures.generated.ts").write_text("\n".join(text))


if __name__ == "__main__":
    main()
