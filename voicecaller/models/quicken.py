"""python quicken.py DECODER COPY: write a much quicker copy of Moonshine's decoder.

As published, each step widens the whole 8-bit vocabulary to floats, which is most of its cost. The
copy multiplies by it as it is, like every other layer. It does so once, after the branches for
first and later steps, since each would keep a table of its own. This runs in a process of its own,
so that the memory that it needs is given back.
"""

import sys

import onnx
from onnx.helper import make_node, make_tensor_value_info


def quicken(decoder: str, copy: str) -> None:
    model = onnx.load(decoder)
    choice = next(node for node in model.graph.node if node.op_type == "If")
    for branch in (each.g for each in choice.attribute):
        made_by = {node.output[0]: node for node in branch.node}
        product = made_by["logits"]
        widening = made_by[product.input[1]]
        turning = made_by[widening.input[0]]
        for node in product, widening, turning:
            branch.node.remove(node)
        branch.node.append(make_node("Identity", product.input[:1], ["_last"]))
        branch.output[0].CopyFrom(make_tensor_value_info("_last", onnx.TensorProto.FLOAT, None))
    choice.output[0] = "_hidden"
    _, scale, zero = widening.input
    steps = [
        make_node("Transpose", turning.input, ["_table"]),
        make_node("DynamicQuantizeLinear", ["_hidden"], ["_8", "_scale", "_zero"]),
        make_node("MatMulInteger", ["_8", "_table", "_zero", zero], ["_whole"]),
        make_node("Cast", ["_whole"], ["_float"], to=onnx.TensorProto.FLOAT),
        make_node("Mul", ["_scale", scale], ["_scales"]),
        make_node("Mul", ["_float", "_scales"], ["logits"]),
    ]
    model.graph.node.extend(steps)
    onnx.save(model, copy)


if __name__ == "__main__":
    quicken(*sys.argv[1:])
