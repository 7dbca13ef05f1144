"""The three models, each pinned by its checksums, and the options that choose their folders."""

import argparse
from collections.abc import Mapping

from voicecaller.models.download import RemoteFile
from voicecaller.models.hub_model import HubModel, hub_files
from voicecaller.models.model import OFF, Choice, Model
from voicecaller.models.vosk_model import VoskModel

_SMALL_ENGLISH = "vosk-model-small-en-us-0.15"

VOSK = VoskModel(
    name="vosk",
    title="Vosk speech model",
    option="model",
    cache_name=_SMALL_ENGLISH,
    archive=RemoteFile(
        urls=(
            f"https://alphacephei.com/vosk/models/{_SMALL_ENGLISH}.zip",
            f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{_SMALL_ENGLISH}.zip",
        ),
        size=41_205_931,
        sha256="30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
    ),
)
MOONSHINE = HubModel(
    name="moonshine",
    title="Moonshine speech model",
    option="moonshine_model",
    cache_name="moonshine-base-b1e9b6a",
    packages=("onnxruntime",),
    files=hub_files(
        "onnx-community/moonshine-base-ONNX",
        "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad",
        {
            "tokenizer.json": (
                3_761_754,
                "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
            ),
            "onnx/encoder_model_quantized.onnx": (
                20_513_063,
                "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751",
            ),
            "onnx/decoder_model_merged_quantized.onnx": (
                42_498_870,
                "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
            ),
        },
    ),
)
MEANING = HubModel(
    name="meaning",
    title="sentence model",
    option="meaning_model",
    cache_name="all-MiniLM-L6-v2-751bff3",
    packages=("onnxruntime", "tokenizers"),
    files=hub_files(
        "Xenova/all-MiniLM-L6-v2",
        "751bff37182d3f1213fa05d7196b954e230abad9",
        {
            "tokenizer.json": (
                711_661,
                "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
            ),
            "onnx/model_quantized.onnx": (
                22_972_370,
                "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
            ),
        },
    ),
)
RECOGNISERS: tuple[Model, ...] = (VOSK, MOONSHINE)
MODELS = (*RECOGNISERS, MEANING)

Choices = Mapping[Model, Choice]


def add_model_options(parser: argparse.ArgumentParser) -> None:
    for model in MODELS:
        purpose = f'the folder of the {model.title}, or "{OFF}" to do without it'
        parser.add_argument(model.flag, metavar="DIR", help=purpose)


def model_choices(args: argparse.Namespace) -> Choices:
    return {model: getattr(args, model.option, None) for model in MODELS}
