"""From a photo, through a detector, to the thing that was meant, drawn on the photo.

    pip install pillow torch "transformers>=5.27"
    python examples/photo.py kitchen.jpg "the bottle next to the cup" chosen.png

The first run downloads DETR (Carion et al. 2020; Apache-2.0; 167 MB), which knows COCO's 80 kinds.
"""

import argparse
import re
from functools import cache
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from PIL import Image, ImageDraw, ImageOps
from safetensors.torch import load_file
from transformers import DetrConfig, DetrForObjectDetection, DetrImageProcessorPil, ResNetConfig

from whichone import Resolution, Resolver, Scene

DETECTOR, REVISION = "facebook/detr-resnet-50", "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b"
LEAST_CONFIDENCE = 0.3  # low, as whichone weighs each box's confidence itself
CHOSEN, OFFERED = "lime", "orange"

# The weights name their ResNet's layers as timm does. Renamed, they need no timm or torchvision.
RENAMED = {
    r"conv_encoder\.model\.conv1": "model.embedder.embedder.convolution",
    r"conv_encoder\.model\.bn1": "model.embedder.embedder.normalization",
    r"conv_encoder\.model\.layer(\d)": lambda m: f"model.encoder.stages.{int(m[1]) - 1}.layers",
    r"\.conv(\d)": lambda m: f".layer.{int(m[1]) - 1}.convolution",
    r"\.bn(\d)": lambda m: f".layer.{int(m[1]) - 1}.normalization",
    r"downsample\.0": "shortcut.convolution",
    r"downsample\.1": "shortcut.normalization",
}


@cache
def detector() -> tuple[DetrImageProcessorPil, DetrForObjectDetection]:
    weights = load_file(hf_hub_download(DETECTOR, "model.safetensors", revision=REVISION))
    weights = {name: each for name, each in weights.items() if "num_batches" not in name}
    for old, new in RENAMED.items():
        weights = {re.sub(old, new, name): each for name, each in weights.items()}
    config = DetrConfig.from_pretrained(DETECTOR, revision=REVISION)
    config.backbone_config = ResNetConfig(out_features=["stage4"])
    model = DetrForObjectDetection.from_pretrained(None, config=config, state_dict=weights)
    return DetrImageProcessorPil.from_pretrained(DETECTOR, revision=REVISION), model


def scene_of(photo: Image.Image) -> Scene:
    processor, model = detector()
    with torch.inference_mode():
        outputs = model(**processor(images=photo, return_tensors="pt"))
    sizes = [(photo.height, photo.width)]
    (found,) = processor.post_process_object_detection(outputs, LEAST_CONFIDENCE, sizes)
    names = model.config.id2label
    return Scene.from_boxes(found["boxes"], found["labels"], found["scores"], names, image=photo)


def drawn(photo: Image.Image, scene: Scene, result: Resolution) -> Image.Image:
    """The photo with a green box around what was chosen, or orange ones around the likeliest."""
    boxes = dict.fromkeys(result.chosen, CHOSEN)
    if result.decision == "ask":
        best = result.ranking(4)
        boxes = {each.id: OFFERED for each in best if each.probability > best[0].probability / 5}
    marked = photo.copy()
    for id_, colour in boxes.items():
        ImageDraw.Draw(marked).rectangle(scene[id_].box, outline=colour, width=4)
    return marked


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("photo", type=Path)
    parser.add_argument("text", help="what the speaker said")
    parser.add_argument("out", type=Path, help="where to write the marked photo")
    options = parser.parse_args(arguments)
    photo = ImageOps.exif_transpose(Image.open(options.photo)).convert("RGB")
    scene = scene_of(photo)
    result = Resolver().resolve(options.text, scene)
    drawn(photo, scene, result).save(options.out)
    print(result.reply)


if __name__ == "__main__":
    main()
