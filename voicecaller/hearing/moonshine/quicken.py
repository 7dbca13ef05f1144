"""python quicken.py DECODER COPY: write a much quicker copy of Moonshine's decoder.

As published, each step widens the whole 8-bit vocabulary to floats, which is most of its cost. The
copy multiplies by it as it is, like every other layer. This runs in a process of its own, so that
the memory that it needs is given back.
"""

import sys

import onnx
from onnx.helper import make_node


def quicken(decoder: str, copy: str) -> None:
    model = onnx.load(decoder)
    for branch in (each.g for node in model.graph.node for each in node.attribute if each.g.node):
        made_by = {node.output[0]: node for node in branch.node}
        product = made_by["logits"]
        widening = made_by[product.input[1]]
        table, scale, zero = widening.input
        steps = [
            make_node("DynamicQuantizeLinear", product.input[:1], ["_8", "_scale", "_zero"]),
            make_node("MatMulInteger", ["_8", table, "_zero", zero], ["_whole"]),
            make_node("Cast", ["_whole"], ["_float"], to=onnx.TensorProto.FLOAT),
            make_node("Mul", ["_scale", scale], ["_scales"]),
            make_node("Mul", ["_float", "_scales"], ["logits"]),
        ]
        branch.node.remove(product)
        branch.node.remove(widening)
        branch.node.extend(steps)
    onnx.save(model, copy)


if __name__ == "__main__":
    quicken(*sys.argv[1:])
