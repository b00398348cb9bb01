"""Writes a fine-tuned encoder as an ONNX graph with int8 weights.

Activations are quantised row by row, and a batch holds texts of one length, so no text's scores depend on another.
"""

# pyright: reportMissingImports=false

from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

LAYERS, ATTENTION_HEADS, WIDTH, POSITIONS = 6, 12, 384, 128
WEIGHT_RANGE = 63  # Processors without VNNI add pairs of products in 16 bits, which the full range would overflow.
ORT = "com.microsoft"
OPSETS = {"": 21, ORT: 1}


class _Graph:
    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        self.weights, self.nodes, self.constants, self._numbers = weights, [], [], count()

    def constant(self, value: Any, dtype: Any = None) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value, dtype), f"c{next(self._numbers)}"))
        return self.constants[-1].name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"n{next(self._numbers)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def rounded(self, states: str) -> tuple[str, str]:
        """The states as bytes around 128, and each row's scale."""
        largest = self.node("ReduceMax", self.node("Abs", states), self.constant([-1]))
        scales = self.node("Mul", largest, self.constant(1 / 127, np.float32))
        unit = self.constant(1, np.float32), self.constant(128, np.uint8)
        return self.node("QuantizeLinear", self.node("Div", states, scales), *unit), scales

    def linear(self, rounded: tuple[str, str], name: str) -> str:
        whole, scales = _quantised(self.weights[f"{name}.weight"], WEIGHT_RANGE)
        inputs = self.constant(whole.T), self.constant(1, np.float32), self.constant(scales[:, 0])
        product = self.node("MatMulIntegerToFloat", rounded[0], *inputs, self.constant(128, np.uint8), domain=ORT)
        return self.node("Add", self.node("Mul", product, rounded[1]), self.constant(self.weights[f"{name}.bias"]))

    def normalised(self, states: str, added: str, name: str) -> str:
        scale, shift = (self.constant(self.weights[f"{name}.LayerNorm.{part}"]) for part in ("weight", "bias"))
        # ONNX Runtime's SkipLayerNormalization does both in one node, but takes eight times as long.
        return self.node("LayerNormalization", self.node("Add", states, added), scale, shift, epsilon=1e-12)

    def placed(self, tokens: str) -> str:
        table = self.weights["embeddings.position_embeddings.weight"][:POSITIONS]
        table = table + self.weights["embeddings.token_type_embeddings.weight"][0]
        length = self.node("Shape", tokens, start=1, end=2)
        places = self.node("Slice", self.constant(table), self.constant([0]), length)
        return self.normalised(tokens, places, "embeddings")

    def layer(self, states: str, name: str) -> str:
        rounded = self.rounded(states)
        parts = [self.linear(rounded, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        attended = self.node("MultiHeadAttention", *parts, domain=ORT, num_heads=ATTENTION_HEADS)
        attended = self.linear(self.rounded(attended), f"{name}.attention.output.dense")
        states = self.normalised(attended, states, f"{name}.attention.output")
        inner = self.node("Gelu", self.linear(self.rounded(states), f"{name}.intermediate.dense"))
        return self.normalised(self.linear(self.rounded(inner), f"{name}.output.dense"), states, f"{name}.output")


def export_token_table(weights: dict[str, np.ndarray], path: Path) -> None:
    rounded, scales = _quantised(weights["embeddings.word_embeddings.weight"])
    np.savez(path, rounded=rounded, scales=scales)


def export(weights: dict[str, np.ndarray], path: Path) -> None:
    """With a head, the graph gives each text's scores; without one, each token's state."""
    graph = _Graph(weights)
    output, shape = graph.placed("tokens"), ["texts", "length", WIDTH]
    inputs = [helper.make_tensor_value_info("tokens", TensorProto.FLOAT, shape)]
    for number in range(LAYERS):
        output = graph.layer(output, f"encoder.layer.{number}")
    if "head.bias" in weights:
        mean = graph.node("ReduceMean", output, graph.constant([1]), keepdims=0)
        output, shape = graph.linear(graph.rounded(mean), "head"), ["texts", len(weights["head.bias"])]
    outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, shape)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid(*opset) for opset in OPSETS.items()],
        ir_version=10,
    )
    onnx.save(model, path)


def _quantised(values: np.ndarray, largest: int = 127) -> tuple[np.ndarray, np.ndarray]:
    scales = np.maximum(np.abs(values).max(axis=-1, keepdims=True), 1e-8) / largest
    return np.round(values / scales).astype(np.int8), scales.astype(np.float32)
